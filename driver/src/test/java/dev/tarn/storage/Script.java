package dev.tarn.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.testing.Queries;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Runs each line of its input on a warehouse, and prints a line of its rows or its error. */
public final class Script {
  private Script() {}

  public static void main(String[] arguments) throws Exception {
    PrintStream out = new PrintStream(System.out, true, UTF_8);
    try (Connection connection = DriverManager.getConnection("jdbc:tarn:" + arguments[0]);
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
      for (String sql = input.readLine(); sql != null; sql = input.readLine()) {
        try (Statement statement = connection.createStatement()) {
          out.println(
              statement.execute(sql)
                  ? String.join(", ", Queries.rows(statement.getResultSet()))
                  : "");
        } catch (SQLException e) {
          out.println(e.getMessage());
        }
      }
    }
  }
}
