/** Resolves a query's names and types by Spark's rules, and builds its Calcite plan. */
@NullMarked
package dev.tarn.planner;

import org.jspecify.annotations.NullMarked;
