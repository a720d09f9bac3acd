/** Hive's text files, as its two text serdes read and write them. */
@NullMarked
package dev.tarn.format.hive;

import org.jspecify.annotations.NullMarked;
