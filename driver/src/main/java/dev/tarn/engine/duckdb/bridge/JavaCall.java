package dev.tarn.engine.duckdb.bridge;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.spi.Checkpoint;
import dev.tarn.spi.Execution;
import java.util.Arrays;
import java.util.List;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** One place where a statement calls Java. */
record JavaCall(
    List<DataType> parameters,
    DataType result,
    boolean deterministic,
    JavaFunction function,
    JavaFailures failures) {
  private static final long MOST_MEGABYTES_IN_A_CHUNK = 512;

  /** Computes a chunk of rows, whose first column is the handle. */
  void run(DuckDBDataChunkReader input, DuckDBWritableVector output) {
    int rows = (int) input.rowCount();
    VectorReader[] vectors = new VectorReader[parameters.size()];
    Arrays.setAll(vectors, i -> new VectorReader(input.vector(i + 1L), parameters.get(i)));
    @Nullable Object[] arguments = new Object[vectors.length];
    VectorWriter writer = new VectorWriter(output, result);
    failures.guard(
        () -> {
          Execution execution = Checkpoint.execution();
          for (int row = 0; row < rows; row++) {
            for (int i = 0; i < vectors.length; i++) {
              arguments[i] = vectors[i].read(row);
            }
            writer.set(row, function.apply(arguments));
            checkRoom(writer);
            execution.checkRunning();
          }
          writer.finish(rows);
          return rows;
        });
  }

  private static void checkRoom(VectorWriter writer) {
    if (writer.printedBytes() > MOST_MEGABYTES_IN_A_CHUNK << 20) {
      throw Condition.LIMIT_EXCEEDED.error(
          "A function's results for a batch of rows take more than "
              + MOST_MEGABYTES_IN_A_CHUNK
              + " MB. Build shorter strings or arrays.");
    }
  }
}
