/** Runs the same JDBC workloads on Tarn and on its peers, and compares answers and times. */
@NullMarked
package dev.tarn.bench;

import org.jspecify.annotations.NullMarked;
