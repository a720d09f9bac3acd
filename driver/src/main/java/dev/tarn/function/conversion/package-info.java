/** Functions that convert values to other types, and numbers to and from text. */
@NullMarked
package dev.tarn.function.conversion;

import org.jspecify.annotations.NullMarked;
