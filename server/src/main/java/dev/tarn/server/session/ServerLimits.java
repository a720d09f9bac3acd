package dev.tarn.server.session;

import java.time.Duration;

/**
 * How much the server takes on.
 *
 * @param connections sessions that are open at once
 * @param statements statements that run, or hold unread rows, at once
 * @param requestBytes the size of one request
 * @param connectionIdle how long a session may go unused
 * @param cursorIdle how long a result may go unread
 * @param shutdownGrace how long statements may go on once the server is told to stop
 */
public record ServerLimits(
    int connections,
    int statements,
    int requestBytes,
    Duration connectionIdle,
    Duration cursorIdle,
    Duration shutdownGrace) {
  public static final ServerLimits DEFAULTS =
      new ServerLimits(
          200, 128, 32 << 20, Duration.ofHours(1), Duration.ofMinutes(10), Duration.ofSeconds(1));
}
