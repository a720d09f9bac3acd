/**
 * SQL values in Java, and their conversions. A value's class follows from its type, and NULL is
 * always {@code null}:
 *
 * <ul>
 *   <li>BOOLEAN to DOUBLE: the boxed primitive of the same width
 *   <li>DECIMAL: {@code BigDecimal} with exactly the type's scale
 *   <li>STRING: {@code String}; BINARY: {@code byte[]}
 *   <li>DATE: {@code Integer} days since 1970, in the proleptic Gregorian calendar
 *   <li>TIMESTAMP and TIMESTAMP_NTZ: {@code Long} microseconds since 1970
 *   <li>Intervals: {@code Integer} months, {@code Long} microseconds, or {@link CalendarInterval}
 *   <li>ARRAY: a {@code List} of elements; STRUCT: a {@code List} of fields; MAP: {@link MapValue}
 * </ul>
 *
 * <p>Values are never changed once made.
 */
@NullMarked
package dev.tarn.value;

import org.jspecify.annotations.NullMarked;
