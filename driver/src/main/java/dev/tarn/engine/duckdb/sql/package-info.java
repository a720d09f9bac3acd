/** How Spark's types and values are spelled in DuckDB. */
@NullMarked
package dev.tarn.engine.duckdb.sql;

import org.jspecify.annotations.NullMarked;
