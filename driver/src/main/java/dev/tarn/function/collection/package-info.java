/**
 * Functions of arrays, maps and structs, with those that take lambdas and those that generate rows.
 * Nested values are costly to hand to Java, so the everyday functions have SQL forms.
 */
@NullMarked
package dev.tarn.function.collection;

import org.jspecify.annotations.NullMarked;
