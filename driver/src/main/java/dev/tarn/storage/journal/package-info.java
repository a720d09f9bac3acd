/** Renames that happen all together or not at all, and their recovery. */
@NullMarked
package dev.tarn.storage.journal;

import org.jspecify.annotations.NullMarked;
