/** Who may log in. */
@NullMarked
package dev.tarn.server.access;

import org.jspecify.annotations.NullMarked;
