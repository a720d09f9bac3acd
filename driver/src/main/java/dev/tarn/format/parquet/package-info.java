/** Parquet's footers, types and options. The engine reads and writes the rows. */
@NullMarked
package dev.tarn.format.parquet;

import org.jspecify.annotations.NullMarked;
