package dev.tarn.catalog.metastore;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.metastore.Store.Access;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** The catalog that a warehouse keeps in its own folder. */
final class LocalCatalog {
  private LocalCatalog() {}

  /** Opens the catalog, and makes it if there has never been one. */
  static SqliteFile open(Path root) {
    SqliteFile database = new SqliteFile(Metastore.fileOf(root));
    try {
      prepare(database, root);
      return database;
    } catch (RuntimeException e) {
      database.close();
      throw e instanceof Sql.FailedException failure ? database.explain(failure.error) : e;
    }
  }

  static TarnException unusable(Path file, IOException cause) {
    return Condition.STORAGE_FAILURE.error(
        "The file "
            + Quoting.name(file.toString())
            + " cannot be used. Check its permissions and the disk.",
        cause);
  }

  /**
   * A small file repeats the format. It lets a newer store be refused unopened, and tells a lost
   * metastore from one that was never made.
   */
  private static void prepare(SqliteFile database, Path root) {
    Path file = Metastore.fileOf(root);
    Path marker = file.resolveSibling("format");
    try {
      boolean wasMade = Files.exists(marker);
      if (wasMade) {
        String format = new String(Files.readAllBytes(marker), StandardCharsets.UTF_8).strip();
        if (format.matches("[0-9]{1,9}")) {
          StoredFormat.requireKnown(Integer.parseInt(format), database);
        }
        if (!Files.exists(file) || Files.size(file) == 0) {
          throw database.damaged(null);
        }
      } else if (database.transaction(Access.READ, SqliteFile::isEmpty)) {
        database.useWriteAheadLog();
        database.transaction(Access.WRITE_DURABLY, sql -> createIfEmpty(sql, root));
      }
      StoredFormat.requireKnown(
          database.transaction(Access.READ, StoredFormat::versionOf), database);
      if (!wasMade) {
        Files.writeString(marker, StoredFormat.FIRST + "\n");
      }
    } catch (IOException e) {
      throw unusable(marker, e);
    }
  }

  private static boolean createIfEmpty(Sql sql, Path root) {
    boolean empty = SqliteFile.isEmpty(sql);
    if (empty) {
      StoredFormat.create(sql, "TEXT");
      StoredFormat.addDefaultDatabase(sql, root);
    }
    return empty;
  }
}
