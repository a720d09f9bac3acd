/**
 * Aggregate and window functions. Each is one or more of the engine's aggregates under scalar
 * operations. Where the engine has no exact one, it gathers a list and Java finishes the work.
 */
@NullMarked
package dev.tarn.function.aggregate;

import org.jspecify.annotations.NullMarked;
