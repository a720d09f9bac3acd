package dev.tarn.command.maintain;

import dev.tarn.api.TarnException;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.TableName;
import dev.tarn.command.Change;
import dev.tarn.command.CommandContext;
import dev.tarn.parser.statement.AnalyzeTable;
import dev.tarn.parser.statement.AnalyzeTables;
import java.util.List;
import java.util.Map;

/** Analyzes every table of a database. One that cannot be read gives a warning. */
public record AnalyzeTablesCommand(AnalyzeTables statement) implements Change {
  @Override
  public void apply(CommandContext context) {
    String database =
        context
            .warehouse()
            .requireDatabase(context.names().databaseName(statement.database()))
            .name();
    for (TableDefinition table : context.warehouse().tables(database)) {
      if (!table.isView()) {
        analyze(table.name(), context);
      }
    }
  }

  private void analyze(TableName name, CommandContext context) {
    try {
      new AnalyzeTableCommand(
              new AnalyzeTable(
                  List.of(name.database(), name.table()),
                  Map.of(),
                  List.of(),
                  statement.countRows(),
                  List.of(),
                  false))
          .apply(context);
    } catch (TarnException e) {
      context.execution().checkRunning();
      context.execution().warn(e.condition(), name.quoted() + " was not analyzed. " + e.detail());
    }
  }
}
