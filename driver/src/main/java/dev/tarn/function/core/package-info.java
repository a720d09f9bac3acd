/** Operators, conditionals, and functions of the session. */
@NullMarked
package dev.tarn.function.core;

import org.jspecify.annotations.NullMarked;
