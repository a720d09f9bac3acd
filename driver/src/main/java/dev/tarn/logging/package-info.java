/** Where the log of the self-contained jars goes. */
@NullMarked
package dev.tarn.logging;

import org.jspecify.annotations.NullMarked;
