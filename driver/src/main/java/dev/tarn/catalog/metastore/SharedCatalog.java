package dev.tarn.catalog.metastore;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Ties a warehouse folder to its catalog in PostgreSQL. A file in the folder names the schema, and
 * the schema names the folder, so that neither can be used with a copy of the other.
 */
final class SharedCatalog {
  private static final Pattern SCHEMA = Pattern.compile("tarn_[0-9a-f]{32}");
  private static final long CREATION_LOCK = 0x7461726eL;

  private final Path root;
  private final MetastoreAddress address;

  SharedCatalog(Path root, MetastoreAddress address) {
    this.root = root;
    this.address = address;
  }

  static Path markerOf(Path root) {
    return root.resolve(Metastore.FOLDER).resolve("postgresql");
  }

  /** Opens the catalog, and makes it if the warehouse has none. */
  PostgresSchema open() {
    if (!Files.exists(markerOf(root))) {
      if (Files.exists(Metastore.fileOf(root))) {
        throw Condition.STORAGE_FAILURE.error(
            "The warehouse "
                + Quoting.name(root.toString())
                + " keeps its catalog in its own folder. Leave out `tarn.metastore.url`, or move the catalog with `tarn migrate --to postgresql`.");
      }
      create(sql -> StoredFormat.addDefaultDatabase(sql, root));
    }
    PostgresSchema schema = new PostgresSchema(address, readMarker());
    try {
      String home =
          schema.transaction(
              Store.Access.READ,
              sql -> sql.first("SELECT root FROM warehouse", row -> row.getString(1)).orElse(""));
      if (!home.equals(root.toString())) {
        throw Condition.STORAGE_FAILURE.error(
            "The catalog "
                + Quoting.name(schema.name())
                + " belongs to the warehouse at "
                + Quoting.name(home)
                + ", not to "
                + Quoting.name(root.toString())
                + ". Every host must have the warehouse at that path.");
      }
      return schema;
    } catch (RuntimeException e) {
      schema.close();
      throw e instanceof Sql.FailedException failure ? schema.explain(failure.error) : e;
    }
  }

  /**
   * Makes and fills a new schema and ties the warehouse to it, unless another process was first.
   */
  void create(Consumer<Sql> fill) {
    String name = "tarn_" + UUID.randomUUID().toString().replace("-", "");
    PostgresSchema schema = new PostgresSchema(address, name);
    try {
      Sql sql = schema.connect();
      try {
        // Closing the connection releases the lock.
        sql.execute("SELECT pg_advisory_lock(" + CREATION_LOCK + ")");
        if (!Files.exists(markerOf(root))) {
          requireUnicode(sql);
          sql.execute(
              "BEGIN; CREATE SCHEMA " + name + "; CREATE TABLE warehouse (root TEXT NOT NULL)");
          sql.update("INSERT INTO warehouse VALUES (?)", root.toString());
          StoredFormat.create(sql, "TEXT COLLATE \"C\"");
          fill.accept(sql);
          sql.execute("COMMIT");

          writeMarker(name);
        }
      } finally {
        sql.close();
      }
    } catch (Sql.FailedException e) {
      throw schema.explain(e.error);
    }
  }

  /** Unties the warehouse from its schema. */
  void forget() {
    try {
      Files.delete(markerOf(root));
    } catch (IOException e) {
      throw LocalCatalog.unusable(markerOf(root), e);
    }
  }

  private void requireUnicode(Sql sql) {
    if (sql.number("SELECT count(*) WHERE getdatabaseencoding() IN ('UTF8', 'SQL_ASCII')") == 0) {
      throw Condition.STORAGE_FAILURE.error(
          "The database "
              + Quoting.name(address.toString())
              + " cannot hold every name. Create one with ENCODING 'UTF8'.");
    }
  }

  private String readMarker() {
    try {
      String name = new String(Files.readAllBytes(markerOf(root)), StandardCharsets.UTF_8).strip();
      if (!SCHEMA.matcher(name).matches()) {
        throw Condition.STORAGE_FAILURE.error(
            "The file "
                + Quoting.name(markerOf(root).toString())
                + " is damaged. It must hold the name of the warehouse's schema in PostgreSQL.");
      }
      return name;
    } catch (IOException e) {
      throw LocalCatalog.unusable(markerOf(root), e);
    }
  }

  private void writeMarker(String name) {
    Path marker = markerOf(root);
    Path partial = marker.resolveSibling(name + ".partial");
    try {
      Files.writeString(
          partial, name + "\n", StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
      Files.move(partial, marker, StandardCopyOption.ATOMIC_MOVE);
      if (marker.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        try (FileChannel folder = FileChannel.open(root.resolve(Metastore.FOLDER))) {
          folder.force(true);
        }
      }
    } catch (IOException e) {
      throw LocalCatalog.unusable(marker, e);
    }
  }
}
