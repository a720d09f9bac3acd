package dev.tarn.jdbc;

import dev.tarn.api.Condition;
import dev.tarn.jdbc.base.JdbcObject;
import dev.tarn.jdbc.base.SqlErrors;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Opens connections to one of the URLs that {@link Driver} takes. It does not pool them. */
public final class TarnDataSource extends JdbcObject implements DataSource {
  private final Properties properties = new Properties();
  private String url = ConnectionRequest.PREFIX;
  private int loginTimeout;
  private @Nullable PrintWriter logWriter;

  /** Makes a data source for the default warehouse. */
  public TarnDataSource() {}

  /** Makes a data source for a URL. */
  public TarnDataSource(String url) {
    this.url = url;
  }

  /** Returns the URL. */
  public String getUrl() {
    return url;
  }

  /** Sets the URL, which may carry settings. */
  public void setUrl(String url) {
    this.url = url;
  }

  /** Sets the name to log in to a server with. */
  public void setUser(String user) {
    setProperty(DriverProperty.USER.key(), user);
  }

  /** Sets the password to log in to a server with. */
  public void setPassword(String password) {
    setProperty(DriverProperty.PASSWORD.key(), password);
  }

  /** Sets a driver property or a setting for each new connection. Null removes it. */
  public void setProperty(String key, @Nullable String value) {
    properties.compute(key, (unusedKey, unusedValue) -> value);
  }

  @Override
  public Connection getConnection() throws SQLException {
    if (!url.startsWith(ConnectionRequest.PREFIX)) {
      throw SqlErrors.of(
          Condition.CONNECTION_FAILED, "The URL must start with " + ConnectionRequest.PREFIX + ".");
    }
    return Driver.open(url, properties, loginTimeout);
  }

  @Override
  public Connection getConnection(String user, String password) throws SQLException {
    TarnDataSource forUser = new TarnDataSource(url);
    forUser.properties.putAll(properties);
    forUser.loginTimeout = loginTimeout;
    forUser.setUser(user);
    forUser.setPassword(password);
    return forUser.getConnection();
  }

  @Override
  public int getLoginTimeout() {
    return loginTimeout;
  }

  @Override
  public void setLoginTimeout(int seconds) throws SQLException {
    SqlErrors.checkNotNegative("timeout", seconds);
    loginTimeout = seconds;
  }

  @Override
  public @Nullable PrintWriter getLogWriter() {
    return logWriter;
  }

  @Override
  public void setLogWriter(@Nullable PrintWriter writer) {
    logWriter = writer;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    return new Driver().getParentLogger();
  }
}
