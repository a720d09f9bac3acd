package dev.tarn.cli.sql;

import dev.tarn.api.TarnException;
import dev.tarn.jdbc.base.SqlErrors;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Reader;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;

/** Runs a script's statements as they are read, and stops at the first that fails. */
record ScriptRunner(
    StatementRunner statements, OutputFormat format, PrintWriter out, PrintWriter err) {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  /** Returns whether every statement succeeded. */
  boolean run(Reader script, String origin) throws IOException {
    StatementSplitter splitter = new StatementSplitter();
    BufferedReader reader = new BufferedReader(script);
    String line = reader.readLine();
    if (line != null && line.startsWith(BYTE_ORDER_MARK)) {
      line = line.substring(1);
    }
    for (; line != null; line = reader.readLine()) {
      for (StatementSplitter.Piece piece : splitter.add(line + "\n")) {
        if (!run(piece, origin)) {
          return false;
        }
      }
    }
    return splitter.finish().map(piece -> run(piece, origin)).orElse(true);
  }

  private boolean run(StatementSplitter.Piece piece, String origin) {
    try {
      statements.run(
          statement -> {
            if (statement.execute(piece.sql())) {
              format.print(statement.getResultSet(), out);
            }
            out.flush();
            printWarnings(statement, err);
          });
      return true;
    } catch (SQLException e) {
      out.flush();
      TarnException error = SqlErrors.explain(e);
      int line = piece.line() + Math.max(error.line() - 1, 0);
      err.println(
          "Error at line "
              + line
              + " of "
              + origin
              + ": ["
              + error.condition()
              + "] "
              + error.detail());
      return false;
    }
  }

  static void printWarnings(Statement statement, PrintWriter err) throws SQLException {
    for (SQLWarning warning = statement.getWarnings();
        warning != null;
        warning = warning.getNextWarning()) {
      err.println("Warning: " + warning.getMessage());
    }
    err.flush();
  }
}
