package dev.tarn.server.avatica;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.io.Connection;

/**
 * The network connection that a request came on, which is all that tells whether its reply arrived.
 *
 * <p>Avatica's requests carry no number, and its client sends one again, on a new connection, when
 * the old one closes without a reply. A program that runs one INSERT twice sends the same bytes,
 * but has used the old connection again or left it open.
 */
public final class Delivery implements Connection.Listener {
  /** A connection that lasts this long after a reply was closed for being idle, not by a fault. */
  private static final Duration IDLE = Duration.ofSeconds(25);

  /** How long the news of a closed connection may trail the request that is sent again. */
  private static final long NOTICE_MILLIS = 250;

  private final Connection connection;
  private final long requestsSoFar;
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile long repliedAt;
  private volatile long closedAt;

  public Delivery(Connection connection) {
    this.connection = connection;
    this.requestsSoFar = connection.getMessagesIn();
  }

  /** Starts watching, just before the reply is sent. */
  void watch() {
    repliedAt = System.nanoTime();
    connection.addEventListener(this);
    if (!connection.getEndPoint().isOpen()) {
      onClosed(connection);
    }
  }

  void stopWatching() {
    connection.removeEventListener(this);
  }

  boolean mayBeLost() {
    try {
      return connection.getMessagesIn() == requestsSoFar
          && closed.await(NOTICE_MILLIS, TimeUnit.MILLISECONDS)
          && closedAt - repliedAt < IDLE.toNanos();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return true;
    }
  }

  @Override
  public void onClosed(Connection closedConnection) {
    closedAt = System.nanoTime();
    closed.countDown();
  }
}
