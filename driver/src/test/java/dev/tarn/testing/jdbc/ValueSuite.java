package dev.tarn.testing.jdbc;

import static dev.tarn.testing.Queries.assertRefused;
import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.query;
import static dev.tarn.testing.Queries.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

/** Values on their way in through setters and out through getters. */
public abstract class ValueSuite extends JdbcSuite {
  private interface Setter {
    void set(PreparedStatement statement) throws SQLException;
  }

  private ResultSet firstRow(String sql) throws SQLException {
    ResultSet result = connection.createStatement().executeQuery(sql);
    assertThat(result.next()).isTrue();
    return result;
  }

  private String bound(Setter setter) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement("SELECT typeof(:p), :p")) {
      statement.setString(1, "the value before");
      setter.set(statement);
      return rows(statement.executeQuery()).get(0);
    }
  }

  @Test
  void objectsComeBackAsTheyWentIn() throws SQLException {
    List<Object> values =
        List.of(
            true,
            Byte.MIN_VALUE,
            Short.MIN_VALUE,
            Integer.MIN_VALUE,
            Long.MIN_VALUE,
            1.1f,
            Double.NaN,
            Double.NEGATIVE_INFINITY,
            new BigDecimal("-12345678901234567890.123456789012345678"),
            new BigDecimal("0.001"),
            "it's \\ ? :x {fn y} 雪 😀",
            "",
            new byte[] {0, -1},
            LocalDate.of(1500, 3, 1),
            LocalDateTime.parse("2023-03-12T02:15:00.654321"),
            Instant.parse("1969-12-31T23:59:59.999999Z"),
            Date.valueOf("1500-03-01"),
            Timestamp.valueOf("1500-03-01 01:02:03.000004"),
            Duration.ofNanos(-1_234_567_000),
            Period.of(1, 2, 0),
            Map.of("k", 1));
    try (PreparedStatement statement = connection.prepareStatement("SELECT ?")) {
      for (Object value : values) {
        statement.setObject(1, value);
        ResultSet result = statement.executeQuery();
        result.next();
        Class<?> type = value instanceof Map ? Map.class : value.getClass();
        assertThat((Object) result.getObject(1, type)).isEqualTo(value);
        assertThat(result.getObject(1))
            .isInstanceOf(classNamed(result.getMetaData().getColumnClassName(1)));
      }
    }
  }

  private static Class<?> classNamed(String name) {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void everySetterReplacesTheValue() throws SQLException {
    assertThat(bound(s -> s.setNull(1, Types.VARCHAR, "STRING"))).isEqualTo("void|null");
    assertThat(bound(s -> s.setObject(1, "12.345", Types.DECIMAL, 2)))
        .isEqualTo("decimal(4,2)|12.35");
    assertThat(bound(s -> s.setObject(1, new BigDecimal("1.75"), Types.OTHER, 0)))
        .isEqualTo("decimal(3,2)|1.75");
    assertRefused(
        Condition.NUMERIC_VALUE_OUT_OF_RANGE, () -> bound(s -> s.setObject(1, 1e300, Types.REAL)));
    assertRefused(
        Condition.CAST_INVALID_INPUT,
        () -> bound(s -> s.setAsciiStream(1, new ByteArrayInputStream(new byte[] {-1}))));
    assertThat(bound(s -> s.setObject(1, 7, Types.BIGINT))).isEqualTo("bigint|7");
    assertThat(bound(s -> s.setObject(1, LocalDate.of(2024, 2, 29), Types.DATE)))
        .isEqualTo("date|2024-02-29");
    assertThat(bound(s -> s.setBigDecimal(1, new BigDecimal("1E+3"))))
        .isEqualTo("decimal(4,0)|1000");
    assertThat(bound(s -> s.setClob(1, new StringReader("long text"))))
        .isEqualTo("string|long text");
    assertThat(bound(s -> s.setCharacterStream(1, new StringReader("long text"), 4)))
        .isEqualTo("string|long");
    assertThat(bound(s -> s.setBinaryStream(1, new ByteArrayInputStream(new byte[] {65, 66}))))
        .isEqualTo("binary|AB");
    assertThat(bound(s -> s.setArray(1, connection.createArrayOf("INT", new Integer[] {null, 2}))))
        .isEqualTo("array<int>|[null,2]");
    assertThat(bound(s -> s.setObject(1, List.of(new BigDecimal("10"), new BigDecimal("0.25")))))
        .isEqualTo("array<decimal(4,2)>|[10.00,0.25]");
    assertThat(bound(s -> s.setObject(1, connection.createStruct("", new Object[] {1, "a"}))))
        .isEqualTo("struct<col1:int,col2:string>|{\"col1\":1,\"col2\":\"a\"}");
    assertRefused(Condition.CAST_INVALID_INPUT, () -> bound(s -> s.setObject(1, new Object())));
    assertRefused(Condition.CAST_INVALID_INPUT, () -> bound(s -> s.setObject(1, List.of(1, "a"))));
    assertRefused(Condition.CAST_OVERFLOW, () -> bound(s -> s.setObject(1, Instant.MAX)));
    assertRefused(Condition.INVALID_INDEX, () -> bound(s -> s.setInt(2, 1)));
  }

  @Test
  void gettersConvertOrRefuse() throws SQLException {
    ResultSet row =
        firstRow(
            "SELECT 300 AS n, ' 12.9' AS s, 'x' AS bad, CAST(NULL AS INT) AS nothing, DATE '2020-01-02' AS d, 1e300 AS huge");
    assertThat(row.getString("N")).isEqualTo("300");
    assertThat(row.getInt("s")).isEqualTo(12);
    assertThat(row.getInt("nothing")).isZero();
    assertThat(row.wasNull()).isTrue();
    assertThat(row.getTimestamp("d")).isEqualTo(Timestamp.valueOf("2020-01-02 00:00:00"));
    assertRefused(Condition.NUMERIC_VALUE_OUT_OF_RANGE, () -> row.getByte("n"));
    assertRefused(Condition.NUMERIC_VALUE_OUT_OF_RANGE, () -> row.getLong("huge"));
    assertRefused(Condition.CAST_INVALID_INPUT, () -> row.getDouble("bad"));
    assertRefused(Condition.CAST_INVALID_INPUT, () -> row.getInt("d"));
    assertRefused(Condition.UNRESOLVED_COLUMN, () -> row.getInt("absent"));
    assertRefused(Condition.INVALID_INDEX, () -> row.getInt(0));
  }

  @Test
  void noGetterGivesAnotherValue() throws SQLException {
    ResultSet row =
        firstRow(
            "SELECT -1e300, '1e400', double('inf'), pow(2, 62), '雪', array(1e300), DATE '1582-10-10', '-Infinity'");
    assertRefused(Condition.NUMERIC_VALUE_OUT_OF_RANGE, () -> row.getFloat(1));
    assertRefused(Condition.NUMERIC_VALUE_OUT_OF_RANGE, () -> row.getObject(1, Float.class));
    assertRefused(Condition.NUMERIC_VALUE_OUT_OF_RANGE, () -> row.getDouble(2));
    assertThat(row.getFloat(3)).isEqualTo(Float.POSITIVE_INFINITY);
    assertThat(row.getLong(4)).isEqualTo(1L << 62);
    assertRefused(Condition.CAST_INVALID_INPUT, () -> row.getAsciiStream(5));
    assertRefused(Condition.NUMERIC_VALUE_OUT_OF_RANGE, () -> row.getObject(6, float[].class));
    assertRefused(Condition.CAST_INVALID_INPUT, () -> row.getDate(7));
    assertThat(row.getObject(7)).isEqualTo(LocalDate.of(1582, 10, 10));
    assertThat(row.getFloat(8)).isEqualTo(Float.NEGATIVE_INFINITY);
  }

  @Test
  void aTimestampKeepsItsInstantOrItsClockAsItsColumnDoes() throws SQLException {
    TimeZone before = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
    try {
      execute(
          connection,
          "SET TIME ZONE 'Asia/Tokyo'",
          "CREATE TABLE t (at TIMESTAMP, clock TIMESTAMP_NTZ, day DATE) USING parquet");
      Timestamp evening = Timestamp.valueOf("2024-06-30 20:00:00.000001");
      for (String insert :
          List.of(
              "INSERT INTO t VALUES (:p, :p, :p)",
              "INSERT INTO t (clock, day, at) SELECT :p, :p, :p",
              "INSERT INTO t BY NAME SELECT :p AS day, :p AS at, :p AS clock")) {
        PreparedStatement statement = connection.prepareStatement(insert);
        statement.setTimestamp(1, evening);
        statement.addBatch();
        statement.setObject(1, evening, Types.TIMESTAMP);
        statement.addBatch();
        statement.executeBatch();
      }
      assertThat(query(connection, "SELECT DISTINCT * FROM t"))
          .containsExactly("2024-07-01 12:00:00.000001|2024-06-30 20:00:00.000001|2024-06-30");

      PreparedStatement select =
          connection.prepareStatement(
              """
      SELECT at, clock, CAST(:p AS TIMESTAMP_NTZ), CASE WHEN day IS NULL THEN clock ELSE :p END FROM t
      WHERE at = :p AND :p = clock AND clock IN (:p) AND day < :p AND day + 1 > :p
        AND clock BETWEEN :p - INTERVAL 1 SECOND AND :p""");
      select.setTimestamp(1, evening);
      ResultSet row = select.executeQuery();
      assertThat(row.next()).isTrue();
      for (int i = 1; i <= 4; i++) {
        assertThat(row.getTimestamp(i)).isEqualTo(evening);
      }

      Calendar utc = Calendar.getInstance(TimeZone.getTimeZone("UTC"));
      PreparedStatement cast = connection.prepareStatement("SELECT CAST(? AS TIMESTAMP_NTZ)");
      cast.setTimestamp(1, evening, utc);
      assertThat(rows(cast.executeQuery())).containsExactly("2024-07-01 03:00:00.000001");
      assertThat(bound(s -> s.setObject(1, evening, Types.DATE))).isEqualTo("date|2024-06-30");

      ResultSet skipped = firstRow("SELECT TIMESTAMP_NTZ '2024-03-10 02:30:00'");
      assertRefused(Condition.CAST_INVALID_INPUT, () -> skipped.getTimestamp(1));
      assertThat(skipped.getObject(1)).isEqualTo(LocalDateTime.parse("2024-03-10T02:30"));
      assertThat(skipped.getTimestamp(1, utc).toInstant()).isEqualTo("2024-03-10T02:30:00Z");
    } finally {
      TimeZone.setDefault(before);
    }
  }

  @Test
  void nestedValuesAreObjectsAndText() throws SQLException {
    ResultSet row =
        firstRow(
            "SELECT array(DATE '2020-01-02', NULL) AS a, map(2, array('x'), 1, NULL) AS m, named_struct('i', 1, 'r', named_struct('s', 'y')) AS s");
    Array array = (Array) row.getObject("a");
    assertThat(array.getBaseTypeName()).isEqualTo("DATE");
    assertThat((Object[]) array.getArray()).containsExactly(Date.valueOf("2020-01-02"), null);
    assertThat(rows(array.getResultSet())).containsExactly("1|2020-01-02", "2|null");
    assertThat(((Map<?, ?>) row.getObject("m")).get(2)).isInstanceOf(Array.class);
    assertThat(row.getString("m")).isEqualTo("{1:null,2:[\"x\"]}");
    assertThat(((Struct) row.getObject("s")).getAttributes()[1])
        .isInstanceOf(Struct.class)
        .hasToString("{\"s\":\"y\"}");
  }

  @Test
  void everyRowHasTheSameTimesInAnyZone() throws SQLException {
    TimeZone before = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
    try {
      execute(connection, "SET TIME ZONE 'Asia/Kathmandu'");
      Calendar utc = Calendar.getInstance(TimeZone.getTimeZone("UTC"));
      Instant instant = Instant.parse("2024-06-30T23:30:00.000001Z");
      ResultSet row =
          firstRow(
              "SELECT TIMESTAMP '2024-06-30 23:30:00.000001Z', TIMESTAMP_NTZ '2024-06-30 23:30:00.000001', DATE '2024-06-30' FROM range(20000)");
      do {
        assertThat(row.getString(1)).isEqualTo("2024-07-01 05:15:00.000001");
        assertThat(row.getTimestamp(1).toInstant()).isEqualTo(instant);
        assertThat(row.getTimestamp(2, utc).toInstant()).isEqualTo(instant);
        assertThat(row.getObject(2)).hasToString("2024-06-30 23:30:00.000001");
        assertThat(row.getObject(3)).hasToString("2024-06-30");
      } while (row.next());
    } finally {
      TimeZone.setDefault(before);
    }
  }
}
