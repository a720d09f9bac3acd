package dev.tarn.table;

/** What a commit does to a table. A log records it, and may forbid it. */
public enum Verb {
  CREATE,
  ALTER,
  INSERT,
  OVERWRITE,
  /** A DELETE of whole partitions, which rewrites no file. */
  DELETE_FILES,
  DELETE,
  UPDATE,
  MERGE,
  OPTIMIZE;

  /** Returns whether rows that stay as they are may be copied into new files. */
  public boolean copiesRows() {
    return this == DELETE || this == UPDATE || this == MERGE || this == OPTIMIZE;
  }

  public boolean removesRows() {
    return this != CREATE && this != ALTER && this != INSERT && this != OPTIMIZE;
  }
}
