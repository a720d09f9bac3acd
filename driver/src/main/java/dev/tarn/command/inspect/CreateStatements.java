package dev.tarn.command.inspect;

import dev.tarn.api.TableType;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.table.TableHistory;
import dev.tarn.storage.Warehouse;

/** Writes the statements that make tables and views again. */
public record CreateStatements(Warehouse warehouse, TableHistory history) {
  public String of(TableDefinition table) {
    return new CreateStatement(table, table.kind() == TableType.EXTERNAL, warehouse, history)
        .write();
  }

  /** Returns the statement for an external table over the same files, also for a managed one. */
  public String asExternal(TableDefinition table) {
    return new CreateStatement(table, true, warehouse, history).write();
  }
}
