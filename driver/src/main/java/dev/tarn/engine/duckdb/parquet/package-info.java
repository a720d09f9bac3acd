/** The SQL by which DuckDB reads and writes Parquet files with Spark's meaning. */
@NullMarked
package dev.tarn.engine.duckdb.parquet;

import org.jspecify.annotations.NullMarked;
