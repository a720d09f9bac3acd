package dev.tarn.spi;

import dev.tarn.api.StructType;
import dev.tarn.value.RowCursor;
import java.time.ZoneId;

/** What a statement gives back. */
public sealed interface Result {
  /** The result of a statement that neither returns nor writes rows. */
  Result DONE = new Count(0);

  /** Rows, whose TIMESTAMP values are shown in {@code zone}. The receiver closes the cursor. */
  record Rows(StructType columns, RowCursor cursor, ZoneId zone) implements Result {}

  /** The number of rows written. */
  record Count(long rows) implements Result {}
}
