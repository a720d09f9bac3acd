/** Calcite row expressions that carry Spark's types, and their evaluation in Java. */
@NullMarked
package dev.tarn.expression;

import org.jspecify.annotations.NullMarked;
