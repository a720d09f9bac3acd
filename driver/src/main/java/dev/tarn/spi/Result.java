package dev.tarn.spi;

import dev.tarn.api.StructType;
import dev.tarn.value.RowCursor;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** What a statement gives back. */
public sealed interface Result {
  /** The result of a statement that neither returns nor writes rows. */
  Result DONE = new Count(0);

  /** Rows, whose TIMESTAMP values are shown in {@code zone}. The receiver closes the cursor. */
  record Rows(StructType columns, RowCursor cursor, ZoneId zone) implements Result {
    /** Returns no more than this many of the rows. */
    public Rows first(long count) {
      return new Rows(
          columns,
          new RowCursor() {
            private long read;

            @Override
            public boolean next() {
              return read++ < count && cursor.next();
            }

            @Override
            public @Nullable Object get(int column) {
              return cursor.get(column);
            }

            @Override
            public void close() {
              cursor.close();
            }
          },
          zone);
    }
  }

  /** The number of rows written. */
  record Count(long rows) implements Result {}
}
