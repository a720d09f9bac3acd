package dev.tarn.api;

/** What {@link TableWriter#saveAsTable} does when the table exists. */
public enum SaveMode {
  /** Refuses the write. This is the default. */
  ERROR_IF_EXISTS,
  /** Adds the rows, matching columns by name. */
  APPEND,
  /**
   * Replaces the table, both its definition and its rows. Files at a {@code path} are replaced only
   * if they are this table's, and its columns, format and partitioning stay the same.
   */
  OVERWRITE,
  /** Does nothing. */
  IGNORE
}
