package dev.tarn.catalog.metastore;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.metastore.Store.Access;
import dev.tarn.store.Location;
import dev.tarn.store.local.LocalPaths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/**
 * A warehouse's catalog, read and changed in transactions. Any thread may use it; transactions do
 * not nest.
 */
public final class Metastore implements AutoCloseable {
  /** The folder, inside a warehouse, that holds Tarn's own files. */
  public static final String FOLDER = "_tarn";

  private final StoredPaths paths;
  private final Store store;

  private Metastore(Path root, Store store) {
    paths = new StoredPaths(LocalPaths.location(root));
    this.store = store;
  }

  /**
   * Opens the metastore of a warehouse that has a {@link #FOLDER}, and makes it if there has never
   * been one.
   */
  public static Metastore open(Location folder, MetastoreAddress address) {
    Path root = LocalPaths.path(folder);
    if (address.isShared()) {
      return new Metastore(root, new SharedCatalog(root, address).open());
    } else if (Files.exists(SharedCatalog.markerOf(root))) {
      throw Condition.STORAGE_FAILURE.error(
          "The warehouse "
              + Quoting.name(root.toString())
              + " keeps its catalog in PostgreSQL. Name that database with `tarn.metastore.url`.");
    }
    return new Metastore(root, LocalCatalog.open(root));
  }

  /** Returns whether a folder is a warehouse, wherever its catalog is kept. */
  public static boolean existsFor(Location folder) {
    if (!folder.isLocal()) {
      return false;
    }
    Path root = LocalPaths.path(folder);
    return Files.exists(fileOf(root)) || Files.exists(SharedCatalog.markerOf(root));
  }

  public static Path fileOf(Path root) {
    return root.resolve(FOLDER).resolve("metastore.db");
  }

  public StoredPaths paths() {
    return paths;
  }

  /** Returns the time by a clock that all of the catalog's users share. */
  public long clockMillis() {
    return store.clockMillis();
  }

  public <T> T read(Function<CatalogRows, T> work) {
    return run(Access.READ, work);
  }

  /** Returns once the change is on the disk. */
  public <T> T write(Function<CatalogRows, T> work) {
    return run(Access.WRITE_DURABLY, work);
  }

  /**
   * Makes the change by which a statement takes effect, and returns once it is on the disk. If the
   * store fails at that very moment, nobody can tell whether it did.
   */
  public <T> T commit(Function<CatalogRows, T> work) {
    AtomicBoolean isCommitting = new AtomicBoolean();
    try {
      return transaction(
          Access.WRITE_DURABLY,
          catalog -> {
            T result = work.apply(catalog);
            isCommitting.set(true);
            return result;
          });
    } catch (Sql.FailedException e) {
      if (!isCommitting.get() || store.rulesOutCommit(e.error)) {
        throw store.explain(e.error);
      }
      throw Condition.COMMIT_OUTCOME_UNKNOWN.error(
          "The catalog failed while it committed the statement, which has taken effect wholly or"
              + " not at all. Look before you run it again. "
              + store.explain(e.error).detail(),
          e.error);
    }
  }

  /** Makes a change that a power failure may take back, at no cost in syncs. */
  public <T> T writeLazily(Function<CatalogRows, T> work) {
    return run(Access.WRITE_LAZILY, work);
  }

  @Override
  public void close() {
    try {
      store.close();
    } catch (Sql.FailedException e) {
      throw store.explain(e.error);
    }
  }

  private <T> T run(Access access, Function<CatalogRows, T> work) {
    try {
      return transaction(access, work);
    } catch (Sql.FailedException e) {
      throw store.explain(e.error);
    }
  }

  private <T> T transaction(Access access, Function<CatalogRows, T> work) {
    return store.transaction(
        access,
        sql -> {
          // The store may have been upgraded or migrated since it was opened.
          StoredFormat.requireInUse(StoredFormat.versionOf(sql), store);
          return work.apply(new CatalogRows(sql, paths));
        });
  }
}
