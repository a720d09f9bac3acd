package dev.tarn.interop.lake;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** Tarn's packaged jar, in a class loader apart from Spark's. */
final class Tarn implements AutoCloseable {
  private static Driver driver;

  private final Connection connection;

  Tarn(Path warehouse) throws Exception {
    if (driver == null) {
      URL jar =
          Path.of(System.getProperty("tarn.root"), "driver/target/tarn-jdbc.jar").toUri().toURL();
      ClassLoader apart = new URLClassLoader(new URL[] {jar}, ClassLoader.getPlatformClassLoader());
      driver = (Driver) apart.loadClass("dev.tarn.jdbc.Driver").getConstructor().newInstance();
    }
    connection = driver.connect("jdbc:tarn:" + warehouse, new Properties());
  }

  /** Returns the first column of any rows. */
  List<String> run(String sql) {
    try (Statement statement = connection.createStatement()) {
      List<String> values = new ArrayList<>();
      ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null;
      while (rows != null && rows.next()) {
        values.add(rows.getString(1));
      }
      return values;
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage() + "\n" + sql, e);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
