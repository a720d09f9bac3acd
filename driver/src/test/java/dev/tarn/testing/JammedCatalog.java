package dev.tarn.testing;

import static dev.tarn.testing.Queries.execute;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** Makes a warehouse's clean-up fail, so that each write and each recovery logs a warning. */
public final class JammedCatalog {
  public static final String WARNING = "Cleaning up is postponed";

  /** For a URL, to keep the catalog in the warehouse whatever the environment says. */
  public static final String LOCAL = "tarn.metastore.url=";

  private JammedCatalog() {}

  /** Makes a warehouse with the table {@code t}. */
  public static void create(Path warehouse) throws SQLException {
    try (Connection tarn = DriverManager.getConnection("jdbc:tarn:" + warehouse + "?" + LOCAL)) {
      execute(tarn, "CREATE TABLE t (i INT) USING csv");
    }
    try (Connection catalog =
        DriverManager.getConnection("jdbc:sqlite:" + warehouse.resolve("_tarn/metastore.db"))) {
      execute(
          catalog,
          "CREATE TRIGGER jam BEFORE DELETE ON operations BEGIN SELECT RAISE(FAIL, 'jammed'); END");
    }
  }
}
