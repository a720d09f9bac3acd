/** Writes plans as Spark SQL. */
@NullMarked
package dev.tarn.engine.spark.emit;

import org.jspecify.annotations.NullMarked;
