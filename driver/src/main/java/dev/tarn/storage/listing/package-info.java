/** The paths that users may name, and the data files at them. */
@NullMarked
package dev.tarn.storage.listing;

import org.jspecify.annotations.NullMarked;
