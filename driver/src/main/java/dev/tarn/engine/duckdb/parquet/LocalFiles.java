package dev.tarn.engine.duckdb.parquet;

import com.google.common.collect.RangeSet;
import dev.tarn.format.FileScan;
import dev.tarn.format.parquet.Chunks;
import dev.tarn.store.DataFile;
import dev.tarn.store.ObjectStore;
import dev.tarn.value.RowCursor;

/**
 * Gives the engine, which reads only local files, copies that last for as long as one statement.
 */
public interface LocalFiles {
  /** Returns the name by which the engine opens the file's {@link PlainCopy}. */
  String plainCopy(DataFile file);

  /**
   * Returns the name of a file that has these bytes of an object, at their own offsets. Any thread
   * may call it.
   */
  String partialCopy(DataFile object, RangeSet<Long> bytes);

  /**
   * Returns whether the cache can hold this many more bytes until the statement ends, and has it do
   * so.
   */
  boolean reserve(ObjectStore store, long bytes);

  /** Reads some rows of one file in a statement of their own, whose copies go when it is closed. */
  RowCursor read(FileScan file, Chunks.Rows rows);
}
