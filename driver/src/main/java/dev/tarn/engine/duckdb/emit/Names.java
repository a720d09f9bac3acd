package dev.tarn.engine.duckdb.emit;

/** Makes up the names that a statement needs besides the plan's, which have no underscore. */
final class Names {
  private int count;

  String next(String purpose) {
    count++;
    return purpose + "_" + count;
  }
}
