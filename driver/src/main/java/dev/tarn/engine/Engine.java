package dev.tarn.engine;

import dev.tarn.planner.Plan;
import dev.tarn.planner.rel.HeldRows;
import dev.tarn.spi.Execution;
import dev.tarn.value.RowCursor;
import java.util.List;

/** Runs plans for any number of threads. Failures are {@link TarnException}s. */
public interface Engine extends AutoCloseable {
  /** Returns the value of {@code tarn.engine} that chooses this engine. */
  String name();

  /** Starts a query, whose rows are computed as the cursor is read. */
  RowCursor query(Plan plan, Execution execution);

  /** Writes a query's rows as new files under the request's staging folder. */
  List<StagedFile> write(Plan plan, WriteRequest request, Execution execution);

  /** Runs a query to its end and keeps the rows. */
  HeldRows hold(Plan plan, Execution execution);

  /** Returns the engine's own text of a plan. */
  String explain(Plan plan);

  @Override
  void close();
}
