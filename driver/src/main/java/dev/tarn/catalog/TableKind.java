package dev.tarn.catalog;

/** Whose files a table has: Tarn's, its creator's, or none. */
public enum TableKind {
  MANAGED,
  EXTERNAL,
  VIEW
}
