/** The commands that create, change and drop tables. */
@NullMarked
package dev.tarn.command.table;

import org.jspecify.annotations.NullMarked;
