/** UPDATE, DELETE, MERGE and OPTIMIZE, which replace the files that hold the rows they change. */
@NullMarked
package dev.tarn.command.change;

import org.jspecify.annotations.NullMarked;
