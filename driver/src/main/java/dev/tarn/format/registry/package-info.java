/** Finds a format by any name that Spark or Hive has for it. */
@NullMarked
package dev.tarn.format.registry;

import org.jspecify.annotations.NullMarked;
