/** What the text formats share: codecs, encodings, lines, values and malformed records. */
@NullMarked
package dev.tarn.format.lines;

import org.jspecify.annotations.NullMarked;
