package dev.tarn.server;

import dev.tarn.api.Condition;
import dev.tarn.jdbc.base.SqlErrors;
import dev.tarn.server.access.Authenticator;
import dev.tarn.server.session.Activity;
import dev.tarn.server.session.ServedWarehouse;
import dev.tarn.server.session.ServerLimits;
import dev.tarn.server.session.Sessions;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Objects;
import java.util.function.Consumer;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** A running server for one warehouse. */
public final class TarnServer implements AutoCloseable {
  /** Threads beyond the statements' own, so that a cancel or a refusal never waits for one. */
  private static final int SPARE_THREADS = 64;

  private static final int SOCKETS_PER_CONNECTION = 4;
  private static final long LAST_REPLIES_MILLIS = 2000;

  private final Server jetty;
  private final ServerConnector connector;
  private final Sessions sessions;

  /** Opens the warehouse and starts to listen. Each line of the log goes to {@code log}. */
  public TarnServer(
      ServedWarehouse warehouse,
      Listening listening,
      Authenticator authenticator,
      ServerLimits limits,
      Consumer<String> log) {
    QueuedThreadPool threads = new QueuedThreadPool(limits.statements() + SPARE_THREADS, 4);
    threads.setName("tarn-server");
    jetty = new Server(threads);
    connector = connector(jetty, listening);
    Activity activity = new Activity(log);
    sessions = new Sessions(warehouse, authenticator, limits, activity);
    jetty.addConnector(connector);
    jetty.addBean(
        new NetworkConnectionLimit(
            limits.connections() * SOCKETS_PER_CONNECTION + SPARE_THREADS, jetty));
    boolean onlyLoopbackNames = listening.address().isLoopbackAddress() && !sessions.needsLogin();
    jetty.setHandler(new Router(sessions, activity, limits.requestBytes(), onlyLoopbackNames));
    jetty.setStopTimeout(LAST_REPLIES_MILLIS);
    try {
      jetty.start();
    } catch (Exception e) {
      close();
      Throwable reason = Objects.requireNonNullElse(e.getCause(), e);
      throw Condition.CONNECTION_FAILED.error(
          "The server cannot listen on " + listening + ": " + reason.getMessage() + ".", e);
    }
  }

  private static ServerConnector connector(Server jetty, Listening listening) {
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    // Clients check the certificate's name. Jetty's own check would refuse a proxy's Host header.
    http.addCustomizer(new SecureRequestCustomizer(false));
    Path keyStore = listening.keyStore();
    ServerConnector connector =
        new ServerConnector(
            jetty,
            keyStore == null ? null : tls(keyStore, listening.keyStorePassword()),
            new HttpConnectionFactory(http));
    connector.setHost(listening.address().getHostAddress());
    connector.setPort(listening.port());
    connector.setShutdownIdleTimeout(100);
    return connector;
  }

  private static SslContextFactory.Server tls(Path file, String password) {
    try {
      KeyStore keyStore = KeyStore.getInstance(file.toFile(), password.toCharArray());
      SslContextFactory.Server tls = new SslContextFactory.Server();
      tls.setKeyStore(keyStore);
      tls.setKeyStorePassword(password);
      return tls;
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw Condition.STORAGE_FAILURE.error(
          "The keystore " + file + " cannot be read. Check its path and its password.", e);
    }
  }

  public int port() {
    return connector.getLocalPort();
  }

  public void awaitStop() throws InterruptedException {
    jetty.join();
  }

  /** Lets open statements finish within the grace period, and stops. */
  @Override
  public void close() {
    try {
      try {
        sessions.stop();
      } finally {
        jetty.stop();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (Exception e) {
      throw SqlErrors.explain(e);
    }
  }
}
