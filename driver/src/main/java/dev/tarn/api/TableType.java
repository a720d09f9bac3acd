package dev.tarn.api;

/** Who owns a table's rows. */
public enum TableType {
  /** Tarn chose the folder, and removes it when the table is dropped. */
  MANAGED,
  /** The table's creator named the folder, which outlives the table. */
  EXTERNAL,
  /** A stored query, with no files of its own. */
  VIEW
}
