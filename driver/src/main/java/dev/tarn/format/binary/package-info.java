/** What Parquet, ORC and Avro share: files that state their own column names and types. */
@NullMarked
package dev.tarn.format.binary;

import org.jspecify.annotations.NullMarked;
