/** Spark SQL text to syntax trees, through Spark's own grammar. */
@NullMarked
package dev.tarn.parser;

import org.jspecify.annotations.NullMarked;
