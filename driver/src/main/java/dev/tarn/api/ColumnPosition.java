package dev.tarn.api;

/** Where a column or a field goes among its neighbours. */
public sealed interface ColumnPosition {
  /** Before all the others. */
  ColumnPosition FIRST = End.FIRST;

  /** After all the others, but before the partition columns. */
  ColumnPosition LAST = End.LAST;

  /** Returns the position that follows a neighbour. */
  static ColumnPosition after(String neighbour) {
    return new After(neighbour);
  }

  /** The two ends. */
  enum End implements ColumnPosition {
    FIRST,
    LAST
  }

  /**
   * The position that follows a neighbour.
   *
   * @param neighbour the name of a column, or of a field of the same struct
   */
  record After(String neighbour) implements ColumnPosition {}
}
