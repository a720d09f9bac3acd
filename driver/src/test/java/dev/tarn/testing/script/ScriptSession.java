package dev.tarn.testing.script;

import com.google.common.base.Throwables;
import dev.tarn.api.TarnException;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Checks a script's entries, in order, on one connection. */
public final class ScriptSession implements AutoCloseable {
  private static final int LINES_SHOWN = 20;
  private static final Pattern AVATICA_PREFACE =
      Pattern.compile("(?s)^Error .*?Remote driver error: ");

  private final String url;
  private final Placeholders placeholders;
  private UnaryOperator<String> dialect = UnaryOperator.identity();
  private Connection connection;

  public ScriptSession(String url, Placeholders placeholders) throws SQLException {
    this.url = url;
    this.placeholders = placeholders;
    this.connection = DriverManager.getConnection(url);
  }

  ScriptSession speaking(UnaryOperator<String> newDialect) {
    dialect = newDialect;
    return this;
  }

  /** Runs an entry, and returns what is wrong with its outcome. */
  Optional<String> check(ScriptEntry entry) {
    boolean wantsError = entry.words().get(0).equals("statement") && entry.has("error");
    String outcome;
    try {
      List<String> actual = run(entry);
      if (!wantsError
          && (entry.has("contains")
              ? containsInOrder(actual, placeholders.expected(entry))
              : actual.equals(placeholders.expected(entry)))) {
        return Optional.empty();
      }
      outcome = "succeeded\n" + excerpt(actual);
    } catch (SQLException thrown) {
      // Calcite's driver hides the condition in a cause.
      SQLException e =
          url.startsWith("jdbc:calcite:")
                  && Throwables.getRootCause(thrown) instanceof TarnException cause
              ? new SQLException(cause.getMessage(), cause.condition().sqlState())
              : thrown;
      String message = placeholders.fold(AVATICA_PREFACE.matcher(e.getMessage()).replaceFirst(""));
      if (wantsError && isExpected(entry, e.getSQLState(), message)) {
        return Optional.empty();
      }
      outcome = e.getSQLState() + " " + message;
    } catch (IOException e) {
      outcome = e.toString();
    }
    return Optional.of(
        String.join(
            "\n",
            String.join(" ", entry.words()),
            entry.text(),
            "expected:",
            excerpt(entry.expected()),
            "actual: " + outcome));
  }

  private List<String> run(ScriptEntry entry) throws SQLException, IOException {
    return switch (entry.words().get(0)) {
      case "file" -> FileEntries.run(entry, placeholders);
      case "query" -> answer(entry);
      case "statement" -> {
        try (Statement statement = connection.createStatement()) {
          if (statement.execute(dialect.apply(placeholders.expand(entry.text())))) {
            QueryAnswer.read(statement.getResultSet());
          }
        }
        yield List.of();
      }
      case "reconnect" -> {
        connection.close();
        connection = DriverManager.getConnection(url);
        yield List.of();
      }
      default -> throw new IllegalArgumentException("Unknown entry " + entry.words());
    };
  }

  /** Runs the SQL of an entry, and returns its result as lines. */
  public List<String> answer(ScriptEntry entry) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return QueryAnswer.read(
              statement.executeQuery(dialect.apply(placeholders.expand(entry.text()))))
          .lines(entry, placeholders);
    }
  }

  /** An error that has no name must still be deliberate: not an internal one, nor one of syntax. */
  private boolean isExpected(ScriptEntry entry, String state, String message) {
    List<String> words = entry.words();
    boolean identified =
        words.size() == 4
            ? message.startsWith("[" + words.get(2)) && words.get(3).equals(state)
            : !state.matches("XX...|00000|42601");
    return identified
        && placeholders.expected(entry).stream()
            .allMatch(message.replaceAll("\\s+", " ")::contains);
  }

  private static boolean containsInOrder(List<String> actual, List<String> wanted) {
    int found = 0;
    for (String line : actual) {
      if (found < wanted.size() && wanted.get(found).equals(line)) {
        found++;
      }
    }
    return found == wanted.size();
  }

  private static String excerpt(List<String> lines) {
    return lines.stream().limit(LINES_SHOWN).collect(Collectors.joining("\n"));
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
