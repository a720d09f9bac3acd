package dev.tarn.jdbc;

import dev.tarn.jdbc.base.Product;
import dev.tarn.jdbc.base.SqlErrors;
import dev.tarn.jdbc.connection.EmbeddedEngine;
import dev.tarn.jdbc.connection.TarnConnection;
import dev.tarn.jdbc.metadata.Presentation;
import dev.tarn.jdbc.remote.Login;
import dev.tarn.jdbc.remote.RemoteBackend;
import dev.tarn.jdbc.remote.Transport;
import dev.tarn.setting.Setting;
import dev.tarn.spi.Backend;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tarn's JDBC driver, which {@link DriverManager} finds by itself.
 *
 * <ul>
 *   <li>{@code jdbc:tarn:PATH[?key=value&...]} opens the warehouse in a folder.
 *   <li>{@code jdbc:tarn:mem:[NAME][?key=value&...]} opens a warehouse that is thrown away.
 *   <li>{@code jdbc:tarn://HOST[:PORT][/DATABASE][?key=value&...]} connects to a server.
 * </ul>
 */
public final class Driver implements java.sql.Driver {
  static {
    try {
      DriverManager.registerDriver(new Driver());
    } catch (SQLException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  @Override
  public boolean acceptsURL(@Nullable String url) {
    return url != null && url.startsWith(ConnectionRequest.PREFIX);
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties properties)
      throws SQLException {
    return acceptsURL(url) ? open(url, properties, DriverManager.getLoginTimeout()) : null;
  }

  static Connection open(String url, @Nullable Properties properties, int loginSeconds)
      throws SQLException {
    ConnectionRequest request = SqlErrors.call(() -> ConnectionRequest.parse(url, properties));
    boolean readOnly = SqlErrors.call(() -> request.isOn(DriverProperty.READ_ONLY));
    Presentation presentation =
        SqlErrors.call(
            () ->
                new Presentation(
                    request.publicUrl(),
                    request.get(DriverProperty.USER),
                    request.isOn(DriverProperty.EXTERNAL_AS_TABLE)));
    Connection connection = SqlErrors.call(() -> open(request, presentation, loginSeconds));
    try {
      if (readOnly) {
        connection.setReadOnly(true);
      }
      connection.setSchema(request.database().orElse(null));
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  private static Connection open(
      ConnectionRequest request, Presentation presentation, int loginSeconds) {
    Optional<String> throwaway = request.throwawayName();
    if (throwaway.isPresent()) {
      return ThrowawayWarehouse.connect(throwaway.get(), request.settings(), presentation);
    }
    return new TarnConnection(
        request.isRemote()
            ? remote(request, loginSeconds)
            : EmbeddedEngine.factory().open(request.warehouse(), request.settings(), null),
        presentation);
  }

  private static Backend remote(ConnectionRequest request, int loginSeconds) {
    Transport transport =
        new Transport(
            request.server(),
            request.get(DriverProperty.TRUST_STORE),
            request.get(DriverProperty.TRUST_STORE_PASSWORD));
    Login login =
        new Login(
            request.get(DriverProperty.USER),
            request.get(DriverProperty.PASSWORD),
            ZoneId.systemDefault().getId(),
            request.settings());
    return RemoteBackend.open(transport, login, loginSeconds);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(@Nullable String url, @Nullable Properties properties)
      throws SQLException {
    ConnectionRequest request =
        SqlErrors.call(
            () ->
                ConnectionRequest.parse(
                    url != null && acceptsURL(url) ? url : ConnectionRequest.PREFIX, properties));
    Map<String, String> given = request.properties();
    return Stream.concat(
            Arrays.stream(DriverProperty.values())
                .map(
                    property ->
                        info(
                            property.key(),
                            request.get(property),
                            property.description(),
                            property.choices())),
            Arrays.stream(Setting.values())
                .filter(setting -> !request.isRemote() || setting.scope() != Setting.Scope.STATIC)
                .map(
                    setting ->
                        info(
                            setting.key(),
                            given.getOrDefault(setting.key(), setting.defaultValue()),
                            setting.description(),
                            setting.choices())))
        .toArray(DriverPropertyInfo[]::new);
  }

  private static DriverPropertyInfo info(
      String key, String value, String description, List<String> choices) {
    DriverPropertyInfo info = new DriverPropertyInfo(key, value);
    info.description = description;
    info.choices = choices.isEmpty() ? null : choices.toArray(String[]::new);
    return info;
  }

  @Override
  public int getMajorVersion() {
    return Product.MAJOR_VERSION;
  }

  @Override
  public int getMinorVersion() {
    return Product.MINOR_VERSION;
  }

  /** Compliance needs transactions and all of SQL-92's entry level, which Spark SQL lacks. */
  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    return Logger.getLogger("dev.tarn");
  }
}
