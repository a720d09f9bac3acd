package dev.tarn.catalog.metastore;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.metastore.Store.Access;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Moves a catalog between a warehouse's folder and PostgreSQL, row for row. The source is retired
 * first, so that two catalogs never manage the same files. It is kept, and so a migration that was
 * interrupted can be run again.
 */
public final class Migration {
  private final Path root;
  private final SharedCatalog shared;

  public Migration(Path root, MetastoreAddress address) {
    if (!address.isShared()) {
      throw Condition.INVALID_CONF_VALUE.error(
          "A migration needs the setting `tarn.metastore.url`, which names the PostgreSQL database.");
    }
    this.root = root;
    shared = new SharedCatalog(root, address);
  }

  public void toPostgres() {
    if (Files.exists(SharedCatalog.markerOf(root))) {
      throw Condition.INVALID_OPERATION.error(
          "The catalog of " + Quoting.name(root.toString()) + " is already in PostgreSQL.");
    }
    Store source = LocalCatalog.open(root);
    try {
      shared.create(target -> copy(retireAndRead(source), target));
    } catch (RuntimeException e) {
      if (!Files.exists(SharedCatalog.markerOf(root))) {
        putInUse(source);
      }
      throw e;
    } finally {
      source.close();
    }
  }

  public void toWarehouse() {
    if (!Files.exists(SharedCatalog.markerOf(root))) {
      // This also ends a migration that stopped with the rows here, in either direction.
      useLocal(sql -> {}, () -> {});
      return;
    }
    Store source = shared.open();
    try {
      Map<String, List<Object[]>> rows = retireAndRead(source);
      useLocal(target -> copy(rows, target), shared::forget);
    } catch (RuntimeException e) {
      if (Files.exists(SharedCatalog.markerOf(root))) {
        putInUse(source);
      }
      throw e;
    } finally {
      source.close();
    }
  }

  private void useLocal(Consumer<Sql> fill, Runnable beforeUse) {
    Store target = LocalCatalog.open(root);
    try {
      write(
          target,
          sql -> {
            fill.accept(sql);
            return StoredFormat.setVersion(sql, StoredFormat.RETIRED);
          });
      beforeUse.run();
      putInUse(target);
    } finally {
      target.close();
    }
  }

  /**
   * Journals are copied too: a write under way fails at its commit, and the new store takes it
   * back.
   */
  private static Map<String, List<Object[]>> retireAndRead(Store source) {
    return write(
        source,
        sql -> {
          StoredFormat.requireKnown(StoredFormat.versionOf(sql), source);
          Map<String, List<Object[]>> rows = new LinkedHashMap<>();
          StoredFormat.setVersion(sql, StoredFormat.RETIRED);
          sql.update("UPDATE operations SET expires_at = 0");
          for (String table : StoredFormat.tableNames()) {
            rows.put(table, sql.list("SELECT * FROM " + table, Migration::values));
          }
          return rows;
        });
  }

  private static void copy(Map<String, List<Object[]>> tables, Sql target) {
    tables.forEach(
        (table, rows) -> {
          target.update("DELETE FROM " + table);
          for (Object[] row : rows) {
            target.update(
                "INSERT INTO "
                    + table
                    + " VALUES ("
                    + String.join(", ", Collections.nCopies(row.length, "?"))
                    + ")",
                row);
          }
        });
    StoredFormat.restoreVersion(target);
  }

  private static Object[] values(ResultSet row) throws SQLException {
    Object[] values = new Object[row.getMetaData().getColumnCount()];
    for (int i = 0; i < values.length; i++) {
      values[i] = row.getObject(i + 1);
    }
    return values;
  }

  private static void putInUse(Store store) {
    write(
        store,
        sql -> {
          StoredFormat.requireKnown(StoredFormat.versionOf(sql), store);
          return StoredFormat.restoreVersion(sql);
        });
  }

  private static <T> T write(Store store, Function<Sql, T> work) {
    try {
      return store.transaction(Access.WRITE_DURABLY, work);
    } catch (Sql.FailedException e) {
      throw store.explain(e.error);
    }
  }
}
