/** Serves Tarn's own driver. */
@NullMarked
package dev.tarn.server.thin;

import org.jspecify.annotations.NullMarked;
