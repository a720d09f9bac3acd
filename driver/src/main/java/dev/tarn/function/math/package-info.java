/** Mathematical functions, rounding, bits and random numbers. */
@NullMarked
package dev.tarn.function.math;

import org.jspecify.annotations.NullMarked;
