/** The statements that list and change a table's registered partitions. */
@NullMarked
package dev.tarn.command.partition;

import org.jspecify.annotations.NullMarked;
