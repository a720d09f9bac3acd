/** CSV and other delimited text, as Spark's {@code csv} data source reads and writes it. */
@NullMarked
package dev.tarn.format.csv;

import org.jspecify.annotations.NullMarked;
