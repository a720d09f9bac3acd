package dev.tarn.command.inspect;

import dev.tarn.api.StructType;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Names;
import dev.tarn.command.Report;
import dev.tarn.parser.statement.ShowCreateTable;
import dev.tarn.table.Capability;
import dev.tarn.table.Tables;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the statement that recreates a table or a view. */
public record ShowCreateTableCommand(
    ShowCreateTable statement, Names names, Tables files, CreateStatements statements)
    implements Report {
  @Override
  public StructType header() {
    return Report.strings("createtab_stmt");
  }

  @Override
  public List<List<@Nullable Object>> rows() {
    TableDefinition table = names.permanent(statement.name(), "SHOW CREATE TABLE");
    if (statement.asSerde() && !table.isView()) {
      files.of(table).require(Capability.SHOW_AS_SERDE);
    }
    return List.of(Report.row(statements.of(table)));
  }
}
