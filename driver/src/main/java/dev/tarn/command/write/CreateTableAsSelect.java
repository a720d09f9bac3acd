package dev.tarn.command.write;

import dev.tarn.catalog.ColumnIds;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.CommandContext;
import dev.tarn.parser.ast.Query;
import dev.tarn.storage.CreateMode;
import dev.tarn.storage.Staging;
import java.util.List;
import java.util.Map;

/** Creates or replaces a table together with its rows. */
public final class CreateTableAsSelect {
  private CreateTableAsSelect() {}

  /** Returns the number of rows written. The table's columns are the query's, in any order. */
  public static long run(
      CommandContext context, TableDefinition table, CreateMode mode, Query query) {
    if (!context.warehouse().checkCreation(table, mode)) {
      return 0;
    }
    WriteRules.requireWritableLocation(context, table, table.name().quoted());
    RowsToWrite rows =
        new RowsToWrite(
            context,
            context.planner(),
            ColumnIds.forNewTable(table, 0),
            query,
            new RowsToWrite.Matching(table.name().quoted(), List.of(), true, Map.of()));
    try (Staging staging = context.files().stage()) {
      RowsToWrite.Staged staged = rows.stage(staging, Map.of());
      boolean created = staging.createTable(table, mode, staged.filesByKey()).isPresent();
      context.state().cache().invalidate(table.location());
      return created ? staged.rows() : 0;
    }
  }
}
