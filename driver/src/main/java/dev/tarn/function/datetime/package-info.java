/** Functions and arithmetic of dates, timestamps and intervals. */
@NullMarked
package dev.tarn.function.datetime;

import org.jspecify.annotations.NullMarked;
