/** {@code tarn import}: reads a running Spark's catalog through JDBC, and registers it in Tarn. */
@NullMarked
package dev.tarn.cli.spark;

import org.jspecify.annotations.NullMarked;
