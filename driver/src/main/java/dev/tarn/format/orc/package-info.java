/** ORC files, read and written with Apache ORC. */
@NullMarked
package dev.tarn.format.orc;

import org.jspecify.annotations.NullMarked;
