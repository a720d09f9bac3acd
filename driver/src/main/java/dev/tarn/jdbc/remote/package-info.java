/**
 * The backend of a {@code jdbc:tarn://} URL, and the encoding that it shares with the server.
 * Avatica's messages cannot carry microseconds, nested values, warnings or a cancel, so Tarn's
 * driver has requests of its own, which {@link Protocol} describes.
 */
@NullMarked
package dev.tarn.jdbc.remote;

import org.jspecify.annotations.NullMarked;
