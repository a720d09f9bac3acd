/**
 * Spark's functions. Each is declared once, with its signature, its description, its type rule and
 * its implementation; the families are in the packages below this one.
 */
@NullMarked
package dev.tarn.function;

import org.jspecify.annotations.NullMarked;
