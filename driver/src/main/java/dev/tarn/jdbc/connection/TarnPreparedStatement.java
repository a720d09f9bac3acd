package dev.tarn.jdbc.connection;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.jdbc.base.SqlErrors;
import dev.tarn.jdbc.result.JdbcType;
import dev.tarn.jdbc.result.SqlValues;
import dev.tarn.jdbc.result.TarnResultSetMetaData;
import dev.tarn.spi.Backend;
import dev.tarn.spi.BatchEntry;
import dev.tarn.spi.Parameters;
import dev.tarn.spi.TypedValue;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement with parameters. Preparing it parses it, and changes nothing. */
final class TarnPreparedStatement extends ParameterSetters {
  private final PreparedText text;
  private final List<String> markers;
  private final @Nullable TypedValue[] values;

  TarnPreparedStatement(TarnConnection connection, String sql) throws SQLException {
    super(connection);
    checkText(sql);
    // Closing the connection from another thread stops the parse.
    connection.track(this);
    try {
      text =
          prepare(
              execution ->
                  new PreparedText(sql, translated -> backend().parameters(translated, execution)));
    } catch (SQLException e) {
      connection.forget(this);
      throw e;
    }
    markers = text.markers();
    values = new TypedValue[markers.size()];
    setPoolable(true);
  }

  @Override
  void bind(int position, TypedValue value) throws SQLException {
    checkOpen();
    values[SqlErrors.index("parameter", position, values.length)] = value;
  }

  TarnPreparedStatement returning(KeyRows keys) {
    returnKeys(keys);
    return this;
  }

  /** Returns the position of a named parameter, given with or without its colon. */
  int positionOf(String name) throws SQLException {
    int index = markers.indexOf(name.startsWith(":") ? name.substring(1) : name);
    if (index < 0) {
      throw SqlErrors.of(
          Condition.INVALID_INDEX, "The statement has no parameter " + Quoting.name(name) + ".");
    }
    return index + 1;
  }

  private Parameters boundSoFar() {
    ZoneId zone = backend().state().zone();
    return text.bind(
        Arrays.stream(values)
            .map(value -> value == null ? SqlValues.NULL : SqlValues.forSession(value, zone))
            .toList());
  }

  private Parameters allBound() throws SQLException {
    checkOpen();
    int missing = Arrays.asList(values).indexOf(null);
    if (missing >= 0) {
      String marker = markers.get(missing);
      String name =
          marker.equals(Backend.POSITIONAL) ? String.valueOf(missing + 1) : Quoting.name(marker);
      throw SqlErrors.of(
          Condition.UNBOUND_SQL_PARAMETER,
          "Parameter " + name + " has no value. Set it before running the statement.");
    }
    return boundSoFar();
  }

  @Override
  public void clearParameters() throws SQLException {
    checkOpen();
    Arrays.fill(values, null);
  }

  @Override
  public boolean execute() throws SQLException {
    return run(text.sql(), allBound());
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    execute();
    return asRows();
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    execute();
    return asCount();
  }

  @Override
  public int executeUpdate() throws SQLException {
    return narrow(executeLargeUpdate());
  }

  @Override
  public void addBatch() throws SQLException {
    addBatch(new BatchEntry(text.sql(), allBound()));
  }

  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    return prepare(execution -> backend().describe(text.sql(), boundSoFar(), execution))
        .map(TarnResultSetMetaData::new)
        .orElse(null);
  }

  @Override
  public ParameterMetaData getParameterMetaData() throws SQLException {
    checkOpen();
    return new TarnParameterMetaData(
        Arrays.stream(values)
            .map(
                value ->
                    JdbcType.of(
                        value == null || value.value() == null ? SimpleType.STRING : value.type()))
            .toList());
  }

  @Override
  public boolean execute(String otherSql) throws SQLException {
    throw hasItsOwnText();
  }

  @Override
  public void addBatch(String otherSql) throws SQLException {
    throw hasItsOwnText();
  }

  private static SQLException hasItsOwnText() {
    return SqlErrors.misuse(
        "A prepared statement runs only its own text. Use the method without an argument.");
  }
}
