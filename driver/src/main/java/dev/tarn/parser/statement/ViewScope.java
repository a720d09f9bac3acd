package dev.tarn.parser.statement;

/** Who sees a view, and for how long. */
public enum ViewScope {
  /** Everyone, until it is dropped. */
  PERMANENT,
  /** One connection, until it closes. */
  TEMPORARY,
  /** The connections of one process to a warehouse, until the last of them closes. */
  GLOBAL_TEMPORARY
}
