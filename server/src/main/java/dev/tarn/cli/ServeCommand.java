package dev.tarn.cli;

import dev.tarn.cli.sql.DriverPathOption;
import dev.tarn.jdbc.remote.Protocol;
import dev.tarn.server.Listening;
import dev.tarn.server.TarnServer;
import dev.tarn.server.access.Authenticator;
import dev.tarn.server.access.UsersFile;
import dev.tarn.server.session.ServedWarehouse;
import dev.tarn.server.session.ServerLimits;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code tarn serve}. */
@Command(
    name = "serve",
    description = "Serves a warehouse to Tarn's driver, and to Avatica and HiveServer2 clients.",
    sortOptions = false,
    showDefaultValues = true)
final class ServeCommand implements Callable<Integer> {
  private static final String KEYSTORE_PASSWORD = "TARN_KEYSTORE_PASSWORD";
  private static final int MAX_REQUEST_MB = 1024;

  @Spec
  @SuppressWarnings("NullAway.Init")
  private CommandSpec spec;

  @Option(
      names = {"-w", "--warehouse"},
      paramLabel = "DIR",
      description = "The warehouse folder, by default ./spark-warehouse.")
  private @Nullable Path warehouse;

  @Option(names = "--host", paramLabel = "ADDRESS", description = "The address to listen on.")
  private InetAddress host = InetAddress.getLoopbackAddress();

  @Option(names = "--port", paramLabel = "N", description = "The port, or 0 for any that is free.")
  private int port = Protocol.DEFAULT_PORT;

  @Option(
      names = "--thrift-port",
      paramLabel = "N",
      description =
          "Also serve HiveServer2's protocol: on this port, and at /cliservice on the other.")
  private @Nullable Integer thriftPort;

  @Option(
      names = "--allow-path",
      paramLabel = "DIR",
      description =
          "A folder outside the warehouse, or s3://bucket/prefix, that statements may read and write.")
  private List<String> allowedFolders = new ArrayList<>();

  @Option(
      names = "--conf",
      paramLabel = "KEY=VALUE",
      description = "A setting that every connection starts with.")
  private Map<String, String> settings = new HashMap<>();

  @Mixin private DriverPathOption driverPath = new DriverPathOption();

  @Option(
      names = "--users",
      paramLabel = "FILE",
      description = "Require a login from this file, which `tarn user add` makes.")
  private @Nullable Path users;

  @Option(names = "--allow-anonymous", description = "Listen beyond loopback without a users file.")
  private boolean allowAnonymous;

  @Option(
      names = "--keystore",
      paramLabel = "FILE",
      description = "Use TLS. The keystore's password is read from " + KEYSTORE_PASSWORD + ".")
  private @Nullable Path keyStore;

  @Option(
      names = "--behind-tls-proxy",
      description = "Take passwords without TLS beyond loopback, since a proxy encrypts them.")
  private boolean behindTlsProxy;

  @Option(names = "--max-connections", paramLabel = "N", description = "Connections open at once.")
  private int maxConnections = ServerLimits.DEFAULTS.connections();

  @Option(
      names = "--max-statements",
      paramLabel = "N",
      description = "Statements that run or hold unread rows at once.")
  private int maxStatements = ServerLimits.DEFAULTS.statements();

  @Option(names = "--max-request-mb", paramLabel = "N", description = "The size of one request.")
  private int maxRequestMb = ServerLimits.DEFAULTS.requestBytes() >> 20;

  @Option(
      names = "--connection-timeout",
      paramLabel = "SECONDS",
      description = "How long a connection may be idle.")
  private int connectionSeconds = (int) ServerLimits.DEFAULTS.connectionIdle().toSeconds();

  @Option(
      names = "--cursor-timeout",
      paramLabel = "SECONDS",
      description = "How long a result may go unread.")
  private int cursorSeconds = (int) ServerLimits.DEFAULTS.cursorIdle().toSeconds();

  @Option(
      names = "--stop-timeout",
      paramLabel = "SECONDS",
      description = "How long statements may go on after SIGTERM.")
  private int stopSeconds = (int) ServerLimits.DEFAULTS.shutdownGrace().toSeconds();

  @Override
  public Integer call() throws InterruptedException {
    checkOptions();
    PrintWriter out = spec.commandLine().getOut();
    Consumer<String> log =
        line -> {
          out.println(line);
          out.flush();
        };
    LoggedWarnings.sendTo(warning -> log.accept(Instant.now() + " warning=" + warning));
    TarnServer server =
        new TarnServer(
            new ServedWarehouse(warehouse, driverPath.addTo(settings), allowedFolders),
            new Listening(
                host,
                port,
                thriftPort,
                keyStore,
                System.getenv().getOrDefault(KEYSTORE_PASSWORD, "")),
            authenticator(),
            new ServerLimits(
                maxConnections,
                maxStatements,
                maxRequestMb << 20,
                Duration.ofSeconds(connectionSeconds),
                Duration.ofSeconds(cursorSeconds),
                Duration.ofSeconds(stopSeconds)),
            log);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  server.close();
                  log.accept("Tarn has stopped.");
                }));

    String address =
        host.getHostAddress().contains(":")
            ? "[" + host.getHostAddress() + "]"
            : host.getHostAddress();
    server
        .thriftPort()
        .ifPresent(
            bound ->
                log.accept(
                    "HiveServer2 clients connect to jdbc:hive2://"
                        + address
                        + ":"
                        + bound
                        + (keyStore == null ? "" : "/;ssl=true")));
    log.accept(
        "Tarn is listening at jdbc:tarn://"
            + address
            + ":"
            + server.port()
            + (keyStore == null ? "" : "?ssl=true"));
    server.awaitStop();
    return 0;
  }

  private Authenticator authenticator() {
    if (users == null) {
      return Authenticator.NONE;
    }
    UsersFile file = new UsersFile(users);
    file.check();
    return file;
  }

  private void checkOptions() {
    require(
        host.isLoopbackAddress() || users != null || allowAnonymous,
        "Anyone who can reach "
            + host.getHostAddress()
            + " could change the warehouse. Give --users FILE, or else --allow-anonymous.");
    require(users == null || !allowAnonymous, "Give either --users or --allow-anonymous.");
    require(
        users == null || host.isLoopbackAddress() || keyStore != null || behindTlsProxy,
        "Passwords would cross the network to "
            + host.getHostAddress()
            + " unencrypted. Give --keystore FILE, or --behind-tls-proxy if a proxy encrypts"
            + " them.");
    require(port >= 0 && port <= 0xffff, "--port must be from 0 to 65535.");
    require(
        thriftPort == null || (thriftPort >= 0 && thriftPort <= 0xffff),
        "--thrift-port must be from 0 to 65535.");
    require(
        IntStream.of(maxConnections, maxStatements, maxRequestMb, connectionSeconds, cursorSeconds)
                .allMatch(limit -> limit > 0)
            && stopSeconds >= 0,
        "Limits and timeouts must be positive.");
    require(
        maxRequestMb <= MAX_REQUEST_MB, "--max-request-mb must be at most " + MAX_REQUEST_MB + ".");
    allowedFolders.forEach(this::checkFolder);
  }

  /** The error does not repeat a URL, which may hold a secret key. */
  private void checkFolder(String folder) {
    if (folder.contains("://")) {
      require(
          folder.matches("(?i)s3[an]?://\\w[\\w.-]*(/.*)?"),
          "--allow-path takes a local folder, or one of the form s3://bucket/path.");
    } else {
      require(Files.isDirectory(Path.of(folder)), "--allow-path " + folder + " is not a folder.");
    }
  }

  private void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new ParameterException(spec.commandLine(), otherwise);
    }
  }
}
