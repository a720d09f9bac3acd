package dev.tarn.engine.duckdb;

import dev.tarn.api.DataType;
import dev.tarn.api.TarnException;
import dev.tarn.engine.duckdb.bridge.VectorReader;
import dev.tarn.value.RowCursor;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/** The rows of a result, which DuckDB computes a few chunks ahead of the reader. */
final class ChunkCursor implements RowCursor {
  private final Run run;
  private final DuckDBChunkedResult result;
  private final List<DataType> types;
  private final DuckDBReadableVector[] vectors;
  private int row = -1;
  private int rowsInChunk;
  private boolean ended;
  private @Nullable TarnException failure;

  ChunkCursor(Run run, DuckDBChunkedResult result, List<DataType> types) {
    this.run = run;
    this.result = result;
    this.types = types;
    this.vectors = new DuckDBReadableVector[types.size()];
  }

  @Override
  public boolean next() {
    row++;
    while (row >= rowsInChunk) {
      if (failure != null) {
        throw failure;
      } else if (ended) {
        return false;
      }
      advance();
    }
    return true;
  }

  private void advance() {
    row = 0;
    rowsInChunk = 0;
    try {
      ended = !run.await(this::fetch);
    } catch (TarnException e) {
      failure = e;
    }
    if (ended || failure != null) {
      run.close();
    }
  }

  private boolean fetch() throws SQLException {
    if (!result.nextChunk()) {
      DriverInternals.checkError(result);
      return false;
    }
    rowsInChunk = (int) result.chunk().rowCount();
    Arrays.setAll(vectors, result.chunk()::vector);
    return true;
  }

  @Override
  public @Nullable Object get(int column) {
    return VectorReader.read(vectors[column], row, types.get(column));
  }

  @Override
  public void close() {
    run.close();
  }
}
