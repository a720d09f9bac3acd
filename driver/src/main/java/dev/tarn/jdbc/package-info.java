/** The JDBC driver's entry points: {@link Driver} and {@link TarnDataSource}. */
@NullMarked
package dev.tarn.jdbc;

import org.jspecify.annotations.NullMarked;
