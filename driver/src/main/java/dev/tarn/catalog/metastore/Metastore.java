package dev.tarn.catalog.metastore;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.DatabaseDefinition;
import dev.tarn.catalog.metastore.SqliteFile.Access;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLDataException;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A warehouse's catalog, read and changed in transactions. Any thread may use it; transactions do
 * not nest.
 */
public final class Metastore implements AutoCloseable {
  /** The folder, inside a warehouse, that holds Tarn's own files. */
  public static final String FOLDER = "_tarn";

  private final StoredPaths paths;
  private final Path file;
  private final SqliteFile database;

  private Metastore(Path root) {
    paths = new StoredPaths(root);
    file = fileOf(root);
    database = new SqliteFile(file);
  }

  /**
   * Opens the metastore in an existing {@link #FOLDER}, and makes it if there has never been one.
   */
  public static Metastore open(Path root) {
    Metastore metastore = new Metastore(root);
    try {
      metastore.prepare();
      return metastore;
    } catch (RuntimeException e) {
      metastore.close();
      throw e;
    }
  }

  public static Path fileOf(Path root) {
    return root.resolve(FOLDER).resolve("metastore.db");
  }

  public StoredPaths paths() {
    return paths;
  }

  public <T> T read(Function<Transaction, T> work) {
    return run(Access.READ, work);
  }

  /** Returns once the change is on the disk. */
  public <T> T write(Function<Transaction, T> work) {
    return run(Access.WRITE_DURABLY, work);
  }

  /** Makes a change that a power failure may take back, at no cost in syncs. */
  public <T> T writeLazily(Function<Transaction, T> work) {
    return run(Access.WRITE_LAZILY, work);
  }

  @Override
  public void close() {
    try {
      database.close();
    } catch (Sql.FailedException e) {
      throw explain(e);
    }
  }

  private <T> T run(Access access, Function<Transaction, T> work) {
    try {
      return database.transaction(
          access,
          sql -> {
            // A newer release may have upgraded the store since it was opened.
            requireKnown(StoredFormat.versionOf(sql));
            return work.apply(new Transaction(sql, paths));
          });
    } catch (Sql.FailedException e) {
      throw explain(e);
    }
  }

  /**
   * A small file repeats the format. It lets a newer store be refused unopened, and tells a lost
   * metastore from one that was never made.
   */
  private void prepare() {
    Path marker = file.resolveSibling("format");
    try {
      boolean wasMade = Files.exists(marker);
      if (wasMade) {
        String format = new String(Files.readAllBytes(marker), StandardCharsets.UTF_8).strip();
        if (format.matches("[0-9]{1,9}")) {
          requireKnown(Integer.parseInt(format));
        }
        if (!Files.exists(file) || Files.size(file) == 0) {
          throw damaged(null);
        }
      } else if (database.transaction(Access.READ, SqliteFile::isEmpty)) {
        database.useWriteAheadLog();
        database.transaction(Access.WRITE_DURABLY, this::createIfEmpty);
      }
      read(Transaction::publications);
      if (!wasMade) {
        Files.writeString(marker, StoredFormat.VERSION + "\n");
      }
    } catch (Sql.FailedException e) {
      throw explain(e);
    } catch (IOException e) {
      throw Condition.STORAGE_FAILURE.error(
          "The file "
              + Quoting.name(marker.toString())
              + " cannot be used. Check its permissions and the disk.",
          e);
    }
  }

  private boolean createIfEmpty(Sql sql) {
    boolean empty = SqliteFile.isEmpty(sql);
    if (empty) {
      StoredFormat.create(sql);
      new Transaction(sql, paths)
          .databases()
          .put(
              new DatabaseDefinition(
                  DatabaseDefinition.DEFAULT,
                  paths.root(),
                  "Default Hive database",
                  System.getProperty("user.name", ""),
                  Map.of()));
    }
    return empty;
  }

  private void requireKnown(long format) {
    if (format > StoredFormat.VERSION) {
      throw Condition.STORAGE_FAILURE.error(
          "The catalog "
              + Quoting.name(file.toString())
              + " has format "
              + format
              + ", which is newer than this release's format "
              + StoredFormat.VERSION
              + ". It was left as it is. Upgrade Tarn to open it.");
    }
  }

  private TarnException explain(Sql.FailedException failure) {
    if (failure.error instanceof SQLDataException || SqliteFile.meansDamage(failure.error)) {
      return damaged(failure.error);
    }
    return Condition.STORAGE_FAILURE.error(
        "The catalog "
            + Quoting.name(file.toString())
            + " cannot be used: "
            + SqliteFile.reason(failure.error)
            + ". Put that right and try again.",
        failure.error);
  }

  private TarnException damaged(@Nullable Throwable cause) {
    String detail =
        "The catalog "
            + Quoting.name(file.toString())
            + " is damaged or missing, and was left as it is. Restore the folder "
            + Quoting.name(FOLDER)
            + " from a backup, or move it away to start an empty catalog.";
    return cause == null
        ? Condition.STORAGE_FAILURE.error(detail)
        : Condition.STORAGE_FAILURE.error(detail, cause);
  }
}
