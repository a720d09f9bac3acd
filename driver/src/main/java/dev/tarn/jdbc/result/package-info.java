/** Result sets, and the conversions between SQL values and the Java objects that JDBC uses. */
@NullMarked
package dev.tarn.jdbc.result;

import org.jspecify.annotations.NullMarked;
