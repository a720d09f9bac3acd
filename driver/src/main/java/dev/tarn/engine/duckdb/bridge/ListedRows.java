package dev.tarn.engine.duckdb.bridge;

import dev.tarn.api.DataType;
import dev.tarn.format.Batch;
import dev.tarn.format.BatchReader;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Rows that are already in memory. */
public record ListedRows(List<DataType> types, List<List<@Nullable Object>> rows)
    implements RowSource {
  @Override
  public long estimatedRows() {
    return rows.size();
  }

  @Override
  public Pass read(List<Integer> columns) {
    Queue<BatchReader> onlyPart =
        new ConcurrentLinkedQueue<>(List.of(new Reader(rows.iterator(), columns)));
    return onlyPart::poll;
  }

  private record Reader(Iterator<List<@Nullable Object>> rest, List<Integer> columns)
      implements BatchReader {
    @Override
    public int read(Batch batch) {
      int count = 0;
      for (; count < batch.capacity() && rest.hasNext(); count++) {
        List<@Nullable Object> row = rest.next();
        for (int i = 0; i < columns.size(); i++) {
          batch.set(i, count, row.get(columns.get(i)));
        }
      }
      return count;
    }

    @Override
    public void close() {}
  }
}
