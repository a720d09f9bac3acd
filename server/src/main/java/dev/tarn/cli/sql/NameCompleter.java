package dev.tarn.cli.sql;

import dev.tarn.api.Quoting;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Completes keywords, functions, databases, tables, and the columns of the tables mentioned. */
record NameCompleter(Connection connection) implements Completer {
  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    try {
      names(line.line(), line.word().substring(0, line.wordCursor()))
          .forEach(
              name -> candidates.add(new Candidate(name, name, null, null, null, null, false)));
    } catch (SQLException e) {
      // Completion is only an aid, and the next statement reports the trouble.
      candidates.clear();
    }
  }

  /** Returns what could replace a word, which may be qualified, in a statement. */
  Set<String> names(String statement, String word) throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    String prefix = word.substring(0, word.lastIndexOf('.') + 1);
    List<String> databases = values(metadata.getSchemas(), "TABLE_SCHEM");
    List<String> mentioned = List.of(statement.toLowerCase(Locale.ROOT).split("\\W+"));
    List<String> found = new ArrayList<>(prefix.isEmpty() ? databases : List.of());
    for (String database : databases) {
      boolean current = database.equals(connection.getSchema());
      if (current || mentioned.contains(database)) {
        for (String table : values(metadata.getTables(null, database, null, null), "TABLE_NAME")) {
          if (prefix.isEmpty() ? current : prefix.equalsIgnoreCase(database + ".")) {
            found.add(table);
          }
          if (mentioned.contains(table)) {
            found.addAll(values(metadata.getColumns(null, database, table, null), "COLUMN_NAME"));
          }
        }
      }
    }
    Set<String> names =
        found.stream()
            .map(name -> prefix + Quoting.nameIfNeeded(name))
            .collect(Collectors.toCollection(TreeSet::new));
    if (prefix.isEmpty() && !word.isEmpty()) {
      names.addAll(values(metadata.getFunctions(null, null, null), "FUNCTION_NAME"));
      String keywords = metadata.getSQLKeywords();
      names.addAll(
          List.of(
              (Character.isLowerCase(word.charAt(0)) ? keywords.toLowerCase(Locale.ROOT) : keywords)
                  .split(",")));
    }
    return names;
  }

  private static List<String> values(ResultSet rows, String column) throws SQLException {
    try (rows) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(column));
      }
      return values;
    }
  }
}
