/** Hashes, checksums and encryption. */
@NullMarked
package dev.tarn.function.hash;

import org.jspecify.annotations.NullMarked;
