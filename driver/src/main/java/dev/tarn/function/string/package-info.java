/** Functions of text and bytes. Positions and lengths count code points, as Spark's do. */
@NullMarked
package dev.tarn.function.string;

import org.jspecify.annotations.NullMarked;
