/**
 * Carries values between Java and DuckDB: results, calls of Java functions, and rows that Java
 * reads. DuckDB's Java vectors hold no nested or binary values, so those cross as text.
 */
@NullMarked
package dev.tarn.engine.duckdb.bridge;

import org.jspecify.annotations.NullMarked;
