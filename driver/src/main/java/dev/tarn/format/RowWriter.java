package dev.tarn.format;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes one file. The file is whole once {@link #close} returns. */
public interface RowWriter extends Closeable {
  /** Writes a row. The caller may reuse the array afterwards. */
  void write(@Nullable Object[] row) throws IOException;
}
