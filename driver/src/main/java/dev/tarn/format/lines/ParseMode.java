package dev.tarn.format.lines;

/** What becomes of a record that does not fit its table. */
public enum ParseMode {
  /** It is kept, with NULL for what cannot be read. */
  PERMISSIVE,
  DROPMALFORMED,
  FAILFAST
}
