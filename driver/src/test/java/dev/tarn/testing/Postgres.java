package dev.tarn.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** The database that {@code .ci/with-postgres} starts, as its administrator sees it. */
public final class Postgres {
  /** The variable that puts every warehouse's catalog there. */
  public static final String URL_VARIABLE = "TARN_METASTORE_URL";

  public static final String URL = System.getenv(URL_VARIABLE);
  public static final String USER = System.getenv("TARN_METASTORE_USER");
  public static final String PASSWORD = System.getenv("TARN_METASTORE_PASSWORD");

  private Postgres() {}

  /** Connects to the schema of a warehouse. */
  public static Connection connect(Path warehouse) throws SQLException {
    try {
      String schema = Files.readString(warehouse.resolve("_tarn/postgresql")).strip();
      return DriverManager.getConnection(URL + "?currentSchema=" + schema, USER, PASSWORD);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
