/** JSON, as Spark's {@code json} data source reads and writes it. */
@NullMarked
package dev.tarn.format.json;

import org.jspecify.annotations.NullMarked;
