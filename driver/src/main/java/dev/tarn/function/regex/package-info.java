/** LIKE, and functions that take a regular expression in Java's syntax. */
@NullMarked
package dev.tarn.function.regex;

import org.jspecify.annotations.NullMarked;
