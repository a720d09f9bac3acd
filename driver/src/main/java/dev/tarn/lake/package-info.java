/** What Delta Lake and Iceberg tables share: a log says what the columns and the files are. */
@NullMarked
package dev.tarn.lake;

import org.jspecify.annotations.NullMarked;
