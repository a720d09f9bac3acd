/** The statements that Tarn runs, one record each. A partition maps columns to text, or to NULL. */
@NullMarked
package dev.tarn.parser.statement;

import org.jspecify.annotations.NullMarked;
