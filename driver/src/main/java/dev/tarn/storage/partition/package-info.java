/** Partitions as folders spell them. */
@NullMarked
package dev.tarn.storage.partition;

import org.jspecify.annotations.NullMarked;
