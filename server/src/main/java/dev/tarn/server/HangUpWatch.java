package dev.tarn.server;

import java.io.IOException;
import java.time.Duration;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.thread.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * Notices a client that goes away while its request is served. Jetty does not read from a
 * connection in that time, so a query whose client was killed would otherwise run to its end.
 */
final class HangUpWatch implements AutoCloseable {
  private static final Duration INTERVAL = Duration.ofMillis(250);

  private final EndPoint endPoint;
  private final Scheduler scheduler;
  private final Runnable onHangUp;
  private Scheduler.@Nullable Task nextCheck;

  /** Starts to watch a request whose body has been read. */
  HangUpWatch(Request request, Runnable onHangUp) {
    this.endPoint = request.getConnectionMetaData().getConnection().getEndPoint();
    this.scheduler = request.getComponents().getScheduler();
    this.onHangUp = onHangUp;
    schedule();
  }

  private synchronized void schedule() {
    nextCheck = scheduler.schedule(this::check, INTERVAL);
  }

  private synchronized void check() {
    if (nextCheck != null) {
      if (!isWaiting()) {
        endPoint.close();
        onHangUp.run();
      }
      schedule();
    }
  }

  /** A client that waits for its reply neither closes the connection nor sends more. */
  private boolean isWaiting() {
    try {
      return endPoint.fill(BufferUtil.allocate(1)) == 0;
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public synchronized void close() {
    if (nextCheck != null) {
      nextCheck.cancel();
      nextCheck = null;
    }
  }
}
