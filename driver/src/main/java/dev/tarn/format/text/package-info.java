/** Plain text, as one string column. */
@NullMarked
package dev.tarn.format.text;

import org.jspecify.annotations.NullMarked;
