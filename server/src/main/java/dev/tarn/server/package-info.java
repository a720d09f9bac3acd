/** The HTTP server: where it listens, what it lets in, and which protocol a request speaks. */
@NullMarked
package dev.tarn.server;

import org.jspecify.annotations.NullMarked;
