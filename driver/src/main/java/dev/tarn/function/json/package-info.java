/** Functions on JSON and CSV held in strings. */
@NullMarked
package dev.tarn.function.json;

import org.jspecify.annotations.NullMarked;
