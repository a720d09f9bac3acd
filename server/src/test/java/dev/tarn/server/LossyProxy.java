package dev.tarn.server;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;

/** Relays loopback connections to a test's server, and can cut one in place of a reply. */
final class LossyProxy implements AutoCloseable {
  private static final String UNAVAILABLE =
      "HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\n\r\n";

  private final AtomicBoolean replaceReply = new AtomicBoolean();
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Socket> clients = new CopyOnWriteArrayList<>();
  private final AtomicBoolean loseReply = new AtomicBoolean();

  LossyProxy(int serverPort) throws IOException {
    threads.submit(
        () -> {
          while (true) {
            Socket client = listener.accept();
            clients.add(client);
            Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
            threads.submit(() -> relay(client, server, false));
            threads.submit(() -> relay(server, client, true));
          }
        });
  }

  int port() {
    return listener.getLocalPort();
  }

  void loseNextReply() {
    loseReply.set(true);
  }

  /** Answers as a load balancer that gave up waiting does, and keeps both connections open. */
  void replaceNextReply() {
    replaceReply.set(true);
  }

  /** Leaves the server as a killed client would. */
  void cutAll() throws IOException {
    listener.close();
    cutOpenConnections();
  }

  void cutOpenConnections() throws IOException {
    for (Socket client : clients) {
      client.close();
    }
  }

  private Void relay(Socket from, Socket to, boolean isReply) throws IOException {
    try (from;
        to) {
      byte[] buffer = new byte[8192];
      for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
        if (isReply && loseReply.getAndSet(false)) {
          break;
        } else if (isReply && replaceReply.getAndSet(false)) {
          to.getOutputStream().write(UNAVAILABLE.getBytes(StandardCharsets.US_ASCII));
        } else {
          to.getOutputStream().write(buffer, 0, count);
        }
      }
      return null;
    }
  }

  @Override
  public void close() throws IOException {
    cutAll();
    threads.shutdown();
  }
}
