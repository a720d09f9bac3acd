package dev.tarn.bench;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntPredicate;

/**
 * A loopback proxy that holds each request back, as the way to a bucket does, and counts the bytes
 * of the replies.
 */
final class SlowLink implements AutoCloseable {
  static final int DELAY_MILLIS = 20;

  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final ServerSocket listener = new ServerSocket(0, 200, LOOPBACK);
  private final AtomicLong replied = new AtomicLong();

  private interface Work {
    void run() throws IOException, InterruptedException;
  }

  SlowLink(int serverPort) throws IOException {
    inBackground(
        () -> {
          while (true) {
            Socket client = listener.accept();
            Socket server = new Socket(LOOPBACK, serverPort);
            AtomicBoolean isAnswered = new AtomicBoolean(true);
            inBackground(() -> pump(client, server, bytes -> isAnswered.getAndSet(false)));
            inBackground(
                () ->
                    pump(
                        server,
                        client,
                        bytes -> {
                          isAnswered.set(true);
                          replied.addAndGet(bytes);
                          return false;
                        }));
          }
        });
  }

  String endpoint() {
    return "http://" + LOOPBACK.getHostAddress() + ":" + listener.getLocalPort();
  }

  /** Returns the bytes that the server has sent since the last call. */
  long takeBytes() {
    return replied.getAndSet(0);
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private static void pump(Socket from, Socket to, IntPredicate isDelayed)
      throws IOException, InterruptedException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      byte[] buffer = new byte[1 << 16];
      for (int count = from.getInputStream().read(buffer);
          count > 0;
          count = from.getInputStream().read(buffer)) {
        if (isDelayed.test(count)) {
          Thread.sleep(DELAY_MILLIS);
        }
        to.getOutputStream().write(buffer, 0, count);
      }
    }
  }

  private static void inBackground(Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException | InterruptedException closed) {
                // One of the two sides has hung up.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
