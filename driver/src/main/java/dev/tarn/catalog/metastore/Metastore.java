package dev.tarn.catalog.metastore;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.metastore.Store.Access;
import java.nio.file.Files;
import java.nio.file.Path;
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
    paths = new StoredPaths(root);
    this.store = store;
  }

  /**
   * Opens the metastore of a warehouse that has a {@link #FOLDER}, and makes it if there has never
   * been one.
   */
  public static Metastore open(Path root, MetastoreAddress address) {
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
  public static boolean existsFor(Path root) {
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
      store.close();
    } catch (Sql.FailedException e) {
      throw store.explain(e.error);
    }
  }

  private <T> T run(Access access, Function<Transaction, T> work) {
    try {
      return store.transaction(
          access,
          sql -> {
            // The store may have been upgraded or migrated since it was opened.
            StoredFormat.requireInUse(StoredFormat.versionOf(sql), store);
            return work.apply(new Transaction(sql, paths));
          });
    } catch (Sql.FailedException e) {
      throw store.explain(e.error);
    }
  }
}
