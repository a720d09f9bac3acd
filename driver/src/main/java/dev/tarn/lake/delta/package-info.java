/** Delta Lake logs, replayed by Delta Kernel. */
@NullMarked
package dev.tarn.lake.delta;

import org.jspecify.annotations.NullMarked;
