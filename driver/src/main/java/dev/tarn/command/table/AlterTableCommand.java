package dev.tarn.command.table;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TableChange;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Change;
import dev.tarn.command.Names;
import dev.tarn.command.state.RowCache;
import dev.tarn.parser.statement.AlterTable;
import dev.tarn.table.Tables;

/** Changes a table's columns and properties, all in one commit. No file is rewritten. */
public record AlterTableCommand(
    AlterTable statement, Names names, Tables tables, Alteration alteration, RowCache cache)
    implements Change {
  @Override
  public void apply() {
    boolean adds = statement.changes().stream().anyMatch(TableChange.AddColumn.class::isInstance);
    if (adds && names.isView(statement.name())) {
      throw Condition.EXPECT_TABLE_NOT_VIEW.error(
          "ALTER ADD COLUMNS does not support views. You must drop and re-create the views for"
              + " adding the new columns. Views: "
              + Quoting.name(statement.name())
              + ".");
    }
    TableDefinition table = names.table(statement.name(), "ALTER TABLE");
    if (adds) {

      cache.remove(Names.reference(table.name()));
    }
    tables.alter(table, current -> alteration.apply(current, statement.changes()));
  }
}
