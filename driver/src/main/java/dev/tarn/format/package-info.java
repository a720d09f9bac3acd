/** File formats: their options, types, schema inference, readers and writers. */
@NullMarked
package dev.tarn.format;

import org.jspecify.annotations.NullMarked;
