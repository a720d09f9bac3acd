/** The embedded backend: takes a connection's statements from text to results. */
@NullMarked
package dev.tarn.session;

import org.jspecify.annotations.NullMarked;
