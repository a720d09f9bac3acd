/** The {@code tarn} command and its subcommands. */
@NullMarked
package dev.tarn.cli;

import org.jspecify.annotations.NullMarked;
