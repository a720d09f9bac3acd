package dev.tarn.engine.duckdb.parquet;

import dev.tarn.store.DataFile;

/** Keeps copies of files, for as long as one statement runs. */
public interface PlainCopies {
  /** Returns the name by which the engine opens the file's {@link PlainCopy}. */
  String of(DataFile file);
}
