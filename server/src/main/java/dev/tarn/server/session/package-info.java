/** The sessions and statements of all clients, with their limits, expiry, log and metrics. */
@NullMarked
package dev.tarn.server.session;

import org.jspecify.annotations.NullMarked;
