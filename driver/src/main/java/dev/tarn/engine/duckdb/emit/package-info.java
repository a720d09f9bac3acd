/**
 * Turns a plan into one DuckDB statement. Columns keep the plan's names, which are unique in the
 * statement, so a reference means the same at any depth and needs no table name.
 */
@NullMarked
package dev.tarn.engine.duckdb.emit;

import org.jspecify.annotations.NullMarked;
