/** Locations, listing, and the all-or-nothing publication of files. */
@NullMarked
package dev.tarn.storage;

import org.jspecify.annotations.NullMarked;
