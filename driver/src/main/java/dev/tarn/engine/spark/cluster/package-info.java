/** The JDBC connection to a cluster. */
@NullMarked
package dev.tarn.engine.spark.cluster;

import org.jspecify.annotations.NullMarked;
