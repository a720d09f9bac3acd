package dev.tarn.engine.duckdb.bridge;

import dev.tarn.api.DataType;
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
  /** Computes a chunk of rows, whose first column is the handle. */
  void run(DuckDBDataChunkReader input, DuckDBWritableVector output) {
    int rows = (int) input.rowCount();
    VectorReader[] vectors = new VectorReader[parameters.size()];
    Arrays.setAll(vectors, i -> new VectorReader(input.vector(i + 1L), parameters.get(i)));
    @Nullable Object[] arguments = new Object[vectors.length];
    VectorWriter writer = new VectorWriter(output, result);
    failures.guard(
        () -> {
          for (int row = 0; row < rows; row++) {
            for (int i = 0; i < vectors.length; i++) {
              arguments[i] = vectors[i].read(row);
            }
            writer.set(row, function.apply(arguments));
          }
          writer.finish(rows);
          return rows;
        });
  }
}
