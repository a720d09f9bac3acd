/** Runs plans on an embedded DuckDB. */
@NullMarked
package dev.tarn.engine.duckdb;

import org.jspecify.annotations.NullMarked;
