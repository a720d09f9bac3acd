package dev.tarn.command.write;

import dev.tarn.command.Command;
import dev.tarn.command.CommandContext;
import dev.tarn.parser.statement.Insert;
import dev.tarn.planner.Plan;
import dev.tarn.planner.Planner;
import dev.tarn.spi.Result;
import dev.tarn.storage.Staging;
import dev.tarn.storage.TableWrite;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** INSERT. All the branches of one statement are committed together. */
public record InsertCommand(Insert statement) implements Command {
  @Override
  public Result run(CommandContext context) {
    List<PlannedInsert> inserts = plan(context, context.planner());
    Map<TableWrite, Long> rowCounts = new LinkedHashMap<>();
    try (Staging staging = context.files().stage()) {
      for (PlannedInsert insert : inserts) {
        if (!insert.isNeedless(context.warehouse())) {
          RowsToWrite.Staged staged = insert.rows().stage(staging, insert.options());
          rowCounts.put(
              new TableWrite(
                  insert.table(), staged.filesByKey(), insert.mode(), insert.staticKey()),
              staged.rows());
        }
      }
      List<TableWrite> done = staging.commit(List.copyOf(rowCounts.keySet()), List.of());
      done.forEach(write -> context.state().cache().invalidate(write.table().location()));
      rowCounts.keySet().retainAll(done);
    }
    return new Result.Count(rowCounts.values().stream().mapToLong(Long::longValue).sum());
  }

  @Override
  public boolean writes(CommandContext context) {
    return true;
  }

  /** Returns the plan of each branch, after checking all that can be checked without running it. */
  public List<Plan> plans(CommandContext context) {
    return plan(context, context.resolver()).stream().map(insert -> insert.rows().plan()).toList();
  }

  private List<PlannedInsert> plan(CommandContext context, Planner planner) {
    return statement.branches().stream()
        .map(branch -> PlannedInsert.of(context, planner, branch))
        .toList();
  }
}
