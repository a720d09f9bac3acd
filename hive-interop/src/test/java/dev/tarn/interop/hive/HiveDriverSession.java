package dev.tarn.interop.hive;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Properties;

/** What a program learns from a server through Hive 4's JDBC driver. Beeline covers Hive 2.3's. */
final class HiveDriverSession {
  private static final Path JAR = Path.of("dependency/hive-jdbc-standalone.jar");

  private final StringBuilder seen = new StringBuilder();

  private HiveDriverSession() {}

  static String transcript(Server server) throws Exception {
    try (URLClassLoader apart =
        new URLClassLoader(new URL[] {JAR.toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
      Driver driver =
          (Driver)
              apart.loadClass("org.apache.hive.jdbc.HiveDriver").getConstructor().newInstance();
      try (Connection connection =
          driver.connect(server.url() + "/default#answer=42", new Properties())) {
        HiveDriverSession session = new HiveDriverSession();
        session.run(connection);
        return session.seen.toString();
      }
    }
  }

  private void run(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        PreparedStatement lookup =
            connection.prepareStatement("SELECT s, ${answer} AS a FROM kinds WHERE d = ?")) {
      statement.execute("CREATE DATABASE hive_driver");
      connection.setSchema("hive_driver");
      statement.execute(
          """
          CREATE TABLE kinds USING parquet AS SELECT 1Y AS t, 2L AS l, 0.1F AS f, 1.50 AS n, 'é' AS s, X'00FF' AS b,
            DATE '2024-02-29' AS d, TIMESTAMP '2024-03-05 06:07:08.9' AS ts, array('x', NULL) AS a,
            map(1, true) AS m, named_struct('k', 1D) AS r, CAST(NULL AS INT) AS nothing
          """);
      note(statement.executeQuery("SELECT * FROM kinds"));
      lookup.setDate(1, Date.valueOf("2024-02-29"));
      note(lookup.executeQuery());
      statement.setFetchSize(7);
      note(statement.executeQuery("SELECT id FROM range(30) ORDER BY id"));
      DatabaseMetaData metadata = connection.getMetaData();
      note(metadata.getTables(null, connection.getSchema(), "%", null));
      note(metadata.getColumns(null, "hive_driver", "kinds", "%"));
      try {
        statement.execute("SELECT * FROM missing");
      } catch (SQLException e) {
        seen.append(e.getSQLState());
      }
      statement.execute("DROP DATABASE hive_driver CASCADE");
    }
  }

  private void note(ResultSet rows) throws SQLException {
    try (rows) {
      ResultSetMetaData columns = rows.getMetaData();
      while (rows.next()) {
        for (int i = 1; i <= columns.getColumnCount(); i++) {
          Object value = rows.getObject(i);
          seen.append(
              "%s %s = %s%n"
                  .formatted(
                      columns.getColumnLabel(i),
                      columns.getColumnTypeName(i),
                      value instanceof byte[] bytes ? Arrays.toString(bytes) : value));
        }
      }
    }
  }
}
