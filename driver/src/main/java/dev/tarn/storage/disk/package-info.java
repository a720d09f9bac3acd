/** The one way to the file system, which tests replace in order to inject faults. */
@NullMarked
package dev.tarn.storage.disk;

import org.jspecify.annotations.NullMarked;
