/**
 * Functions and operators on dates, timestamps and intervals. Most work on a TIMESTAMP by casting
 * it to the local time of the session, so that only the cast depends on the kind of zone.
 */
@NullMarked
package dev.tarn.function.datetime;

import org.jspecify.annotations.NullMarked;
