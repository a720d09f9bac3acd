package dev.tarn.value;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Rows that are read once, in order. A failure is thrown, and never looks like the end. */
public interface RowCursor extends AutoCloseable {
  /** Moves to the next row, and returns false if there is none. */
  boolean next();

  /** Returns a value of the current row. Columns count from 0. */
  @Nullable Object get(int column);

  @Override
  void close();

  /** Returns a cursor over rows that are already in memory. */
  static RowCursor of(List<? extends List<? extends @Nullable Object>> rows) {
    return new RowCursor() {
      private int row = -1;

      @Override
      public boolean next() {
        row = Math.min(row + 1, rows.size());
        return row < rows.size();
      }

      @Override
      public @Nullable Object get(int column) {
        return rows.get(row).get(column);
      }

      @Override
      public void close() {}
    };
  }

  /** Returns the same rows, whose first closing also runs an action. */
  static RowCursor closing(RowCursor rows, Runnable action) {
    AtomicBoolean closed = new AtomicBoolean();
    return new RowCursor() {
      @Override
      public boolean next() {
        return rows.next();
      }

      @Override
      public @Nullable Object get(int column) {
        return rows.get(column);
      }

      @Override
      public void close() {
        try (rows) {
          if (closed.compareAndSet(false, true)) {
            action.run();
          }
        }
      }
    };
  }
}
