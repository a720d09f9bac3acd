/** Runs plans on a Spark cluster that shares the warehouse's file system. */
@NullMarked
package dev.tarn.engine.spark;

import org.jspecify.annotations.NullMarked;
