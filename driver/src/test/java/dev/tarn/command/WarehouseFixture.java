package dev.tarn.command;

import dev.tarn.testing.Queries;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a connection to a new warehouse, and a folder outside it. */
abstract class WarehouseFixture {
  @TempDir Path warehouse;
  @TempDir Path outside;
  Connection connection;

  @BeforeEach
  void open() throws SQLException {
    connection = connect();
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection("jdbc:tarn:" + warehouse);
  }

  void execute(String... statements) throws SQLException {
    Queries.execute(connection, statements);
  }

  List<String> query(String sql) throws SQLException {
    return Queries.query(connection, sql);
  }
}
