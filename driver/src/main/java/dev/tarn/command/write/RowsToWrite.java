package dev.tarn.command.write;

import dev.tarn.command.Queries;
import dev.tarn.parser.ast.Query;
import dev.tarn.planner.InsertTarget;
import dev.tarn.planner.Plan;
import dev.tarn.planner.Planner;
import dev.tarn.spi.GeneratedKeys;
import dev.tarn.spi.TypedValue;
import dev.tarn.storage.Warehouse;
import dev.tarn.storage.commit.AddedFile;
import dev.tarn.table.StatementWrite;
import dev.tarn.table.Table;
import java.util.List;
import java.util.Map;

/** A query's rows on their way into the files of a table. */
final class RowsToWrite {
  private final TableFiles files;
  private final TargetColumns columns;
  private final Plan plan;

  /** How the query's columns go into the table's; see {@link InsertTarget}. */
  record Matching(
      String targetName, List<String> listed, boolean byName, Map<Integer, TypedValue> fixed) {}

  RowsToWrite(
      Warehouse warehouse,
      Table target,
      Queries queries,
      Planner planner,
      Query query,
      Matching matching) {
    files = new TableFiles(target, queries);
    columns = new TargetColumns(warehouse, target.definition());
    plan =
        planner.planInsert(
            query,
            new InsertTarget(
                matching.targetName(),
                columns.slots(),
                matching.listed(),
                matching.byName(),
                matching.fixed()));
  }

  Plan plan() {
    return plan;
  }

  /**
   * Runs the query.
   *
   * @param options those of this write alone
   */
  List<AddedFile> stage(StatementWrite write, Map<String, String> options) {
    try (columns) {
      return files.write(plan, write.stage(files.table().definition()), options);
    }
  }

  List<GeneratedKeys> keys() {
    return columns.keys();
  }
}
