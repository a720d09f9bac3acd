/** Queries and expressions as they were written, with no name resolved yet. */
@NullMarked
package dev.tarn.parser.ast;

import org.jspecify.annotations.NullMarked;
