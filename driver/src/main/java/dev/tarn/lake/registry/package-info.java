/** Finds the log of a lake table, and keeps what has been read of it. */
@NullMarked
package dev.tarn.lake.registry;

import org.jspecify.annotations.NullMarked;
