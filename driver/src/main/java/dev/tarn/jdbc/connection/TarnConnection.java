package dev.tarn.jdbc.connection;

import dev.tarn.api.Quoting;
import dev.tarn.jdbc.base.SqlErrors;
import dev.tarn.jdbc.metadata.Presentation;
import dev.tarn.jdbc.metadata.TarnDatabaseMetaData;
import dev.tarn.jdbc.remote.RemoteBackend;
import dev.tarn.jdbc.result.JavaValues;
import dev.tarn.jdbc.result.SqlValues;
import dev.tarn.spi.Backend;
import dev.tarn.spi.TypedValue;
import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.DatabaseMetaData;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Statement;
import java.sql.Struct;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A connection: one backend and the statements that are open on it. */
public final class TarnConnection extends TransactionalConnection {
  private final Presentation presentation;
  private final Runnable afterClose;
  private final Set<TarnStatement> statements = ConcurrentHashMap.newKeySet();
  private final Properties clientInfo = new Properties();
  private final AtomicBoolean closed = new AtomicBoolean();

  /** Takes over a backend, which closes with the connection. */
  public TarnConnection(Backend backend, Presentation presentation) {
    this(backend, presentation, () -> {});
  }

  /** Takes over a backend, and runs an action once that has closed. */
  public TarnConnection(Backend backend, Presentation presentation, Runnable afterClose) {
    super(backend);
    this.afterClose = afterClose;
    this.presentation = presentation;
  }

  @Override
  void checkOpen() throws SQLException {
    if (closed.get()) {
      throw SqlErrors.connectionClosed();
    }
  }

  <T extends TarnStatement> T track(T statement) throws SQLException {
    checkOpen();
    statements.add(statement);
    return statement;
  }

  void forget(TarnStatement statement) {
    statements.remove(statement);
  }

  /** JDBC has a driver fall back to the kind of result set that it offers, with a warning. */
  private void requestResults(int type, int concurrency) {
    if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
      warn("Result sets only move forward, and cannot be changed.");
    }
  }

  @Override
  public Statement createStatement() throws SQLException {
    return track(new TarnStatement(this));
  }

  @Override
  public Statement createStatement(int type, int concurrency) throws SQLException {
    requestResults(type, concurrency);
    return createStatement();
  }

  @Override
  public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
    return createStatement(type, concurrency);
  }

  @Override
  public PreparedStatement prepareStatement(String sql) throws SQLException {
    return new TarnPreparedStatement(this, sql);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    requestResults(type, concurrency);
    return prepareStatement(sql);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return prepareStatement(sql, type, concurrency);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int keys) throws SQLException {
    return prepareStatement(sql);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int[] keys) throws SQLException {
    return new TarnPreparedStatement(this, sql).returning(KeyRows.at(keys));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, String[] keys) throws SQLException {
    return new TarnPreparedStatement(this, sql).returning(KeyRows.named(keys));
  }

  @Override
  public CallableStatement prepareCall(String sql) throws SQLException {
    return NamedParameters.over(new TarnPreparedStatement(this, sql));
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
    requestResults(type, concurrency);
    return prepareCall(sql);
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return prepareCall(sql, type, concurrency);
  }

  @Override
  public String nativeSQL(String sql) throws SQLException {
    checkOpen();
    return SqlErrors.call(() -> Escapes.translate(sql));
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    checkOpen();
    return new TarnDatabaseMetaData(this, backend(), presentation);
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    checkOpen();
    return backend().state().readOnly();
  }

  @Override
  public void setReadOnly(boolean readOnly) throws SQLException {
    if (readOnly != isReadOnly()) {
      SqlErrors.run(() -> backend().setReadOnly(readOnly));
    }
  }

  @Override
  public String getSchema() throws SQLException {
    checkOpen();
    return backend().state().database();
  }

  @Override
  public void setSchema(@Nullable String schema) throws SQLException {
    if (schema != null && !schema.equals(getSchema())) {
      try (Statement statement = createStatement()) {
        statement.execute("USE " + Quoting.name(schema));
      }
    }
  }

  @Override
  public @Nullable String getCatalog() throws SQLException {
    checkOpen();
    return null;
  }

  /** JDBC has a driver without catalogs ignore this. */
  @Override
  public void setCatalog(@Nullable String catalog) throws SQLException {
    checkOpen();
  }

  @Override
  public boolean isValid(int seconds) throws SQLException {
    SqlErrors.checkNotNegative("timeout", seconds);
    return !closed.get()
        && SqlErrors.call(
            () ->
                backend().isValid(seconds == 0 ? Duration.ofDays(1) : Duration.ofSeconds(seconds)));
  }

  @Override
  public int getNetworkTimeout() throws SQLException {
    checkOpen();
    return backend() instanceof RemoteBackend remote ? remote.networkTimeoutMillis() : 0;
  }

  @Override
  public void setNetworkTimeout(Executor executor, int millis) throws SQLException {
    checkOpen();
    SqlErrors.checkNotNegative("timeout", millis);
    if (backend() instanceof RemoteBackend remote) {
      remote.setNetworkTimeoutMillis(millis);
    }
  }

  @Override
  public Map<String, Class<?>> getTypeMap() throws SQLException {
    checkOpen();
    return new HashMap<>();
  }

  @Override
  public void setTypeMap(Map<String, Class<?>> map) throws SQLException {
    if (!map.isEmpty()) {
      throw SqlErrors.unsupported("Mapping user-defined types");
    }
  }

  @Override
  public @Nullable String getClientInfo(String name) throws SQLException {
    checkOpen();
    return clientInfo.getProperty(name);
  }

  @Override
  public Properties getClientInfo() throws SQLException {
    checkOpen();
    return (Properties) clientInfo.clone();
  }

  @Override
  public void setClientInfo(String name, @Nullable String value) {
    clientInfo.compute(name, (key, old) -> value);
  }

  @Override
  public void setClientInfo(Properties properties) {
    clientInfo.clear();
    clientInfo.putAll(properties);
  }

  @Override
  public Array createArrayOf(String typeName, Object[] elements) throws SQLException {
    return (Array) javaValue(SqlValues.of(elements));
  }

  @Override
  public Struct createStruct(String typeName, Object[] attributes) throws SQLException {
    return (Struct) javaValue(SqlValues.struct(attributes));
  }

  private Object javaValue(TypedValue typed) throws SQLException {
    checkOpen();
    return Objects.requireNonNull(
        new JavaValues(backend().state().zone()).object(typed.value(), typed.type()));
  }

  @Override
  public Blob createBlob() throws SQLException {
    throw SqlErrors.unsupported("Creating a BLOB, where setBytes serves,");
  }

  @Override
  public Clob createClob() throws SQLException {
    throw SqlErrors.unsupported("Creating a CLOB, where setString serves,");
  }

  @Override
  public NClob createNClob() throws SQLException {
    throw SqlErrors.unsupported("NCLOB");
  }

  @Override
  public SQLXML createSQLXML() throws SQLException {
    throw SqlErrors.unsupported("SQLXML");
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    checkOpen();
    if (type.isInstance(this)) {
      return type.cast(this);
    }
    return SqlErrors.call(() -> backend().unwrap(type))
        .orElseThrow(
            () ->
                SqlErrors.misuse(
                    "This connection does not offer "
                        + type.getName()
                        + "."
                        + (backend() instanceof RemoteBackend
                            ? " Tarn's Java API needs an embedded connection; through a server, use"
                                + " SQL."
                            : "")));
  }

  @Override
  public boolean isWrapperFor(Class<?> type) throws SQLException {
    return type.isInstance(this) || SqlErrors.call(() -> backend().unwrap(type)).isPresent();
  }

  @Override
  public boolean isClosed() {
    return closed.get();
  }

  @Override
  public void close() throws SQLException {
    if (closed.compareAndSet(false, true)) {
      boolean losesWrites = backend().state().hasUncommittedWrites();
      SqlErrors.run(this::release);
      if (losesWrites) {
        throw SqlErrors.translate(SqlErrors.closedUncommitted());
      }
    }
  }

  @Override
  public void abort(@Nullable Executor executor) throws SQLException {
    if (executor == null) {
      throw SqlErrors.misuse("abort needs an executor.");
    } else if (closed.compareAndSet(false, true)) {
      executor.execute(this::release);
    }
  }

  private void release() {
    try (Backend closedLast = backend()) {
      for (TarnStatement statement : statements) {
        statement.close();
      }
    } catch (SQLException e) {
      throw SqlErrors.explain(e);
    } finally {
      afterClose.run();
    }
  }
}
