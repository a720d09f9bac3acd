/** The entry points that Calcite loads, and the open warehouse behind them. */
@NullMarked
package dev.tarn.calcite;

import org.jspecify.annotations.NullMarked;
