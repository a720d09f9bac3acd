package dev.tarn.engine.duckdb.emit;

import dev.tarn.planner.rel.HeldRows;

/** Held rows that lie in a table of the engine. */
public interface HeldTable extends HeldRows {
  String tableName();
}
