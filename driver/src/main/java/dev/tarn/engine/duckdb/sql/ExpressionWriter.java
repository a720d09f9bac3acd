package dev.tarn.engine.duckdb.sql;

import org.apache.calcite.rex.RexNode;

/** Writes the expressions of one statement in DuckDB's SQL. */
public interface ExpressionWriter {
  /**
   * Returns SQL that can stand as an operand. A column is written as its id, and an operation
   * without a template as a call of its Java form.
   */
  String write(RexNode expression);
}
