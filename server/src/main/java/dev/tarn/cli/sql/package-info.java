/** {@code tarn sql}: scripts, the interactive shell and the output formats. */
@NullMarked
package dev.tarn.cli.sql;

import org.jspecify.annotations.NullMarked;
