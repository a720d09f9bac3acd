/** The commands on databases. */
@NullMarked
package dev.tarn.command.database;

import org.jspecify.annotations.NullMarked;
