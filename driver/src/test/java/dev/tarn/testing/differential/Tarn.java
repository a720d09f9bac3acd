package dev.tarn.testing.differential;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tarn.testing.script.Placeholders;
import dev.tarn.testing.script.ScriptEntry;
import dev.tarn.testing.script.ScriptSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** A new warehouse, whose answers come in the form that scripts record. */
final class Tarn implements AutoCloseable {
  private final Path folder = Files.createTempDirectory("tarn-differential");
  private final ScriptSession session =
      new ScriptSession("jdbc:tarn:" + folder, new Placeholders(folder, folder));

  /** The types and the sorted rows of a query, or its error. */
  record Outcome(List<String> lines, Optional<String> error) {}

  Tarn() throws IOException, SQLException {}

  void prepare(String statement) throws SQLException {
    session.answer(new ScriptEntry(0, List.of("statement"), List.of(statement), List.of()));
  }

  Outcome ask(String query) {
    try {
      return new Outcome(
          session.answer(
              new ScriptEntry(0, List.of("query", "rowsort"), List.of(query), List.of())),
          Optional.empty());
    } catch (SQLException failure) {
      return new Outcome(List.of(), Optional.of(String.valueOf(failure.getMessage())));
    }
  }

  @Override
  public void close() throws IOException, SQLException {
    session.close();
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
