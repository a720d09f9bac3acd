/** Locations, and the stores that hold files at them. */
@NullMarked
package dev.tarn.store;

import org.jspecify.annotations.NullMarked;
