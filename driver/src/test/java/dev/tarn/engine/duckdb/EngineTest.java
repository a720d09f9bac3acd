package dev.tarn.engine.duckdb;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a connection to an empty warehouse. */
abstract class EngineTest {
  @TempDir Path warehouse;
  Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    connection = DriverManager.getConnection("jdbc:tarn:" + warehouse);
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  List<Path> dataFiles(String table) throws IOException {
    try (Stream<Path> paths = Files.walk(warehouse.resolve(table))) {
      return paths
          .filter(path -> path.getFileName().toString().startsWith("part-"))
          .sorted()
          .toList();
    }
  }
}
