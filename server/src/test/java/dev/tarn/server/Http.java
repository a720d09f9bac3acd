package dev.tarn.server;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;

/** Sends raw HTTP to a test's server, each request on a connection of its own. */
final class Http {
  private Http() {}

  /** Returns the whole reply. The headers are given with their line ends. */
  static String send(int port, String requestLine, String headers, byte[] body) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      String host = headers.contains("Host:") ? "" : "Host: localhost\r\n";
      socket
          .getOutputStream()
          .write(
              (requestLine
                      + " HTTP/1.1\r\n"
                      + host
                      + headers
                      + "Connection: close\r\nContent-Length: "
                      + body.length
                      + "\r\n\r\n")
                  .getBytes(StandardCharsets.UTF_8));
      socket.getOutputStream().write(body);
      return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  static String get(int port, String path) throws IOException {
    return send(port, "GET " + path, "", new byte[0]);
  }

  /** Posts JSON that is written with single quotes. */
  static String post(int port, String headers, String json) throws IOException {
    return send(port, "POST /", headers, json.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
  }

  static void awaitMetric(int port, String line) throws IOException, InterruptedException {
    while (!get(port, "/metrics").contains("\n" + line + "\n")) {
      Thread.sleep(20);
    }
  }
}
