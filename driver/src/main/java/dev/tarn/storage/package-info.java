/** A warehouse: its catalog, and the files that the catalog describes. */
@NullMarked
package dev.tarn.storage;

import org.jspecify.annotations.NullMarked;
