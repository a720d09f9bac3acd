/** Turns the grammar's parse tree into a statement, and refuses by name what Tarn does not run. */
@NullMarked
package dev.tarn.parser.statement.builder;

import org.jspecify.annotations.NullMarked;
