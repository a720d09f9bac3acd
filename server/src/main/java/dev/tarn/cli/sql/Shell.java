package dev.tarn.cli.sql;

import dev.tarn.jdbc.base.Product;
import dev.tarn.setting.Secrets;
import java.io.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.SystemStream;

/** The interactive shell. */
public final class Shell {
  private final StatementRunner statements;
  private final Connection connection;
  private final OutputFormat format;
  private final Terminal terminal;

  Shell(StatementRunner statements, OutputFormat format, Terminal terminal) {
    this.statements = statements;
    this.connection = statements.connection();
    this.format = format;
    this.terminal = terminal;
  }

  /** Returns the console, if a person is typing and reading the output. */
  public static Optional<Console> console() {
    // From Java 22 to 24 there is a console even when the streams are redirected.
    return Optional.ofNullable(System.console())
        .filter(
            console ->
                TerminalBuilder.builder().getProviders(null, new IllegalStateException()).stream()
                    .anyMatch(provider -> provider.isSystemStream(SystemStream.Input)));
  }

  static void run(StatementRunner statements, OutputFormat format)
      throws IOException, SQLException {
    try (Terminal terminal = TerminalBuilder.builder().system(true).dumb(true).build()) {
      String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
      new Shell(statements, format, terminal).converse(Path.of(home, ".tarn_history"));
    }
  }

  void converse(Path history) throws SQLException {
    LineReader reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .parser(new LineParser())
            .completer(new NameCompleter(connection))
            .variable(LineReader.HISTORY_FILE, history)
            .history(new HistoryWithoutSecrets())
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.CASE_INSENSITIVE, true)
            .build();
    terminal.handle(Terminal.Signal.INT, signal -> cancel());
    terminal
        .writer()
        .println(
            Product.NAME
                + " "
                + Product.VERSION
                + ". End a statement with a semicolon. Tab completes names, and Ctrl-D quits.");
    for (String text = read(reader);
        !LineParser.QUIT.matcher(text).matches();
        text = read(reader)) {
      for (StatementSplitter.Piece piece : new StatementSplitter().add(text + "\n")) {
        if (!execute(piece.sql())) {
          break;
        }
      }
    }
  }

  private String read(LineReader reader) throws SQLException {
    try {
      return reader.readLine("tarn:" + connection.getSchema() + "> ");
    } catch (UserInterruptException e) {
      return "";
    } catch (EndOfFileException e) {
      return "quit";
    }
  }

  private boolean execute(String sql) {
    Progress progress = new Progress(terminal.writer());
    PrintWriter out = new PrintWriter(progress);
    try (progress) {
      statements.run(
          statement -> {
            String outcome = outcome(statement, sql, out);
            ScriptRunner.printWarnings(statement, out);
            out.println(String.format(Locale.ROOT, "%s in %.3f s", outcome, progress.seconds()));
          });
      return true;
    } catch (SQLException e) {
      out.println("Error: " + e.getMessage());
      return false;
    } finally {
      out.flush();
    }
  }

  private String outcome(Statement statement, String sql, PrintWriter out) throws SQLException {
    if (statement.execute(sql)) {
      return rows(format.print(statement.getResultSet(), out));
    }
    long written = statement.getLargeUpdateCount();
    return written == 0 ? "OK" : rows(written) + " written";
  }

  private static String rows(long count) {
    return count + (count == 1 ? " row" : " rows");
  }

  private void cancel() {
    try {
      statements.cancel();
    } catch (SQLException e) {
      terminal.writer().println("Error: " + e.getMessage());
    }
  }

  private static final class HistoryWithoutSecrets extends DefaultHistory {
    @Override
    public void add(Instant time, String statement) {
      if (!Secrets.mayBeIn(statement)) {
        super.add(time, statement);
      }
    }
  }
}
