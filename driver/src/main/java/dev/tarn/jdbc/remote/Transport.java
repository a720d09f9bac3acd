package dev.tarn.jdbc.remote;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.spi.Execution;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Carries requests to one server over HTTP or HTTPS, each at most once. */
public final class Transport {
  private static final int CONNECT_MILLIS = 20_000;

  private final URI server;
  private final @Nullable SSLSocketFactory sockets;

  /** An empty {@code trustStore} trusts the certificates that Java does. */
  public Transport(URI server, String trustStore, String trustStorePassword) {
    if (!trustStore.isEmpty() && !server.getScheme().equals("https")) {
      throw Condition.CONNECTION_FAILED.error(
          "A trust store is given, but TLS is off. Add ssl=true.");
    }
    this.server = server;
    this.sockets = trustStore.isEmpty() ? null : trusting(trustStore, trustStorePassword);
  }

  String address() {
    return server.getAuthority();
  }

  /**
   * Sends a request and returns the reply. A timeout of 0 waits as long as the reply takes.
   *
   * @param hangsUp closes the network connection when it is stopped
   */
  byte[] exchange(byte[] request, int timeoutMillis, @Nullable Execution hangsUp)
      throws IOException {
    HttpURLConnection http =
        (HttpURLConnection) server.resolve(Protocol.PATH).toURL().openConnection();
    if (sockets != null) {
      ((HttpsURLConnection) http).setSSLSocketFactory(sockets);
    }
    http.setConnectTimeout(timeoutMillis == 0 ? CONNECT_MILLIS : timeoutMillis);
    http.setReadTimeout(timeoutMillis);
    http.setInstanceFollowRedirects(false);
    http.setRequestProperty("Content-Type", Protocol.CONTENT_TYPE);
    http.setDoOutput(true);
    // Unless it streams the body, the JDK silently repeats a POST that got no reply.
    http.setFixedLengthStreamingMode(request.length);
    try (OutputStream body = http.getOutputStream()) {
      body.write(request);
    }
    int status = hangsUp == null ? http.getResponseCode() : awaitStatus(http, hangsUp);
    if (status != HttpURLConnection.HTTP_OK
        || !Protocol.CONTENT_TYPE.equals(http.getContentType())) {
      http.disconnect();
      throw new IOException(
          "it answered with HTTP status " + status + ", and not as a Tarn server");
    }
    try (InputStream reply = http.getInputStream()) {
      return reply.readAllBytes();
    }
  }

  /** Once the reply is there, a late stop must leave alone a socket that may be reused. */
  private static int awaitStatus(HttpURLConnection http, Execution execution) throws IOException {
    AtomicBoolean waiting = new AtomicBoolean(true);
    Runnable hangUp =
        () -> {
          if (waiting.getAndSet(false)) {
            http.disconnect();
          }
        };
    execution.onStop(hangUp);
    try {
      execution.checkRunning();
      return http.getResponseCode();
    } catch (RuntimeException e) {
      hangUp.run();
      execution.checkRunning();
      throw e;
    } finally {
      waiting.set(false);
    }
  }

  private static SSLSocketFactory trusting(String trustStore, String password) {
    try {
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(KeyStore.getInstance(Path.of(trustStore).toFile(), password.toCharArray()));
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context.getSocketFactory();
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw Condition.CONNECTION_FAILED.error(
          "The trust store "
              + Quoting.string(trustStore)
              + " cannot be read. Check its path and password.",
          e);
    }
  }
}
