package dev.tarn.server.avatica;

import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.http.HttpCookie;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.jspecify.annotations.Nullable;

/**
 * What tells whether the reply to a request arrived. Avatica's requests carry no number, and its
 * client sends one again when it gets no reply, or a proxy's 503. A program that runs one INSERT
 * twice sends the same bytes.
 *
 * <p>The stock client keeps cookies, so the reply to each write sets a new receipt, and a request
 * that still carries the old one is certain to be sent again. For other clients there is only the
 * network connection: one whose reply arrived has been used again or left open.
 */
public final class Delivery implements Connection.Listener {
  /** A connection that lasts this long after a reply was closed for being idle, not by a fault. */
  private static final Duration IDLE = Duration.ofSeconds(25);

  /** How long the news of a closed connection may trail the request that is sent again. */
  private static final long NOTICE_MILLIS = 250;

  private static final String RECEIPT = "tarn-receipt";

  private final Response response;
  private final @Nullable String carriedReceipt;
  private volatile @Nullable String issuedReceipt;
  private final Connection connection;
  private final long requestsSoFar;
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile long repliedAt;
  private volatile long closedAt;

  public Delivery(Request request, Response response) {
    this.response = response;
    this.carriedReceipt =
        Request.getCookies(request).stream()
            .filter(cookie -> cookie.getName().equals(RECEIPT))
            .map(HttpCookie::getValue)
            .findFirst()
            .orElse(null);
    this.connection = request.getConnectionMetaData().getConnection();
    this.requestsSoFar = connection.getMessagesIn();
  }

  void issueReceipt() {
    issuedReceipt = UUID.randomUUID().toString();
    Response.addCookie(response, HttpCookie.build(RECEIPT, issuedReceipt).path("/").build());
  }

  /** Starts watching, just before the reply is sent. */
  void watch() {
    issueReceipt();
    repliedAt = System.nanoTime();
    connection.addEventListener(this);
    if (!connection.getEndPoint().isOpen()) {
      onClosed(connection);
    }
  }

  void stopWatching() {
    connection.removeEventListener(this);
  }

  /** Returns whether the client had certainly not seen this reply when it sent a later request. */
  boolean wasLostBefore(Delivery later) {
    return carriedReceipt != null && carriedReceipt.equals(later.carriedReceipt);
  }

  boolean mayBeLostBefore(Delivery later) {
    if (later.carriedReceipt != null && later.carriedReceipt.equals(issuedReceipt)) {
      return false;
    }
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
