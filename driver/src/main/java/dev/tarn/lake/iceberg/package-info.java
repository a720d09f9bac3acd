/** Iceberg metadata, read and built by Iceberg's core library. */
@NullMarked
package dev.tarn.lake.iceberg;

import org.jspecify.annotations.NullMarked;
