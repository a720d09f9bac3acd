package dev.tarn.bench;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A JVM with one driver on its class path, which runs the tasks that arrive on standard input. */
public final class Worker {
  private Worker() {}

  /** Connects to the URL in the first argument. */
  public static void main(String[] arguments)
      throws IOException, ReflectiveOperationException, SQLException {
    ObjectOutputStream outcomes = new ObjectOutputStream(System.out);
    outcomes.flush();
    System.setOut(System.err);
    ObjectInputStream tasks = new ObjectInputStream(System.in);
    try (Connection connection = DriverManager.getConnection(arguments[0])) {
      while (tasks.readObject() instanceof Task task) {
        Duration processorBefore = processorTime();
        long start = System.nanoTime();
        List<String> values = new ArrayList<>();
        for (String text : task.statements()) {
          perform(connection, task.kind(), text, values);
        }
        outcomes.writeObject(
            new Outcome(
                Duration.ofNanos(System.nanoTime() - start),
                processorTime().minus(processorBefore),
                values));
        outcomes.reset();
        outcomes.flush();
      }
    }
  }

  private static void perform(
      Connection connection, Task.Kind kind, String text, List<String> values) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      switch (kind) {
        case RUN -> {
          if (statement.execute(text)) {
            read(statement.getResultSet(), values);
          }
        }
        case FETCH -> values.add(count(statement.executeQuery(text)));
        case LIST_COLUMNS ->
            values.add(countRows(connection.getMetaData().getColumns(null, null, text, "%")));
        case LIST_TABLES ->
            values.add(countRows(connection.getMetaData().getTables(null, null, text, null)));
      }
    }
  }

  private static void read(ResultSet rows, List<String> values) throws SQLException {
    int width = rows.getMetaData().getColumnCount();
    while (rows.next()) {
      for (int column = 1; column <= width; column++) {
        values.add(String.valueOf(rows.getString(column)));
      }
    }
  }

  private static String count(ResultSet rows) throws SQLException {
    int width = rows.getMetaData().getColumnCount();
    long count = 0;
    while (rows.next()) {
      for (int column = 1; column <= width; column++) {
        count += rows.getObject(column) == null ? 0 : 1;
      }
    }
    return String.valueOf(count);
  }

  private static String countRows(ResultSet rows) throws SQLException {
    try (rows) {
      long count = 0;
      while (rows.next()) {
        count++;
      }
      return String.valueOf(count);
    }
  }

  private static Duration processorTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
  }
}
