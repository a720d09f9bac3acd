/** The list of all functions. */
@NullMarked
package dev.tarn.function.registry;

import org.jspecify.annotations.NullMarked;
