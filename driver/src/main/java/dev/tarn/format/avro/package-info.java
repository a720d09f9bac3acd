/** Avro container files, read and written with Apache Avro's framing and codecs. */
@NullMarked
package dev.tarn.format.avro;

import org.jspecify.annotations.NullMarked;
