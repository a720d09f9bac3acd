package dev.tarn.engine.duckdb.bridge;

import dev.tarn.api.DataType;
import dev.tarn.format.BatchReader;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Rows that Java supplies to a statement, which may read them any number of times. */
public interface RowSource {
  /** One pass over the rows, in parts that several threads take in turn. */
  interface Pass {
    /** Opens the next part, or returns null if there is none. */
    @Nullable BatchReader next() throws IOException;
  }

  List<DataType> types();

  /** Returns the index of a BOOLEAN column that is false in the rows which do not count, if any. */
  default Optional<Integer> condition() {
    return Optional.empty();
  }

  /** Returns a guess, by which the engine orders joins. */
  long estimatedRows();

  /** Starts a pass over the columns with these indexes, which ascend. */
  Pass read(List<Integer> columns);
}
