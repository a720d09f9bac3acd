package dev.tarn.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tarn.api.Condition;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Runs SQL for tests. */
public final class Queries {
  private Queries() {}

  public static void execute(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** Returns each row as its values' text, joined by bars. */
  public static List<String> query(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return rows(statement.executeQuery(sql));
    }
  }

  /** Reads and closes a result, keeping these columns, or all if none is named. */
  public static List<String> rows(ResultSet result, String... labels) throws SQLException {
    try (result) {
      int count = labels.length == 0 ? result.getMetaData().getColumnCount() : labels.length;
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 0; i < count; i++) {
          row.add(labels.length == 0 ? result.getString(i + 1) : result.getString(labels[i]));
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }

  /** Something that may fail. */
  public interface Attempt {
    void run() throws Exception;
  }

  /**
   * Asserts that the attempt throws this condition with its SQLSTATE, and returns the exception.
   */
  public static SQLException assertRefused(Condition condition, Attempt attempt) {
    SQLException error = assertThrows(SQLException.class, attempt::run);
    assertThat(error.getMessage()).contains("[" + condition + "]");
    assertThat(error.getSQLState()).isEqualTo(condition.sqlState());
    return error;
  }
}
