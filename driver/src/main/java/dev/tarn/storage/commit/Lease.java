package dev.tarn.storage.commit;

import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.catalog.metastore.StoredPaths;
import dev.tarn.catalog.metastore.Transaction;
import java.util.List;

/** An operation as the metastore has it. */
record Lease(String id, long expiresAtMillis, Journal journal) {
  /** How long a lease lasts without being renewed. */
  static final long MILLIS = 30_000;

  static long nextExpiry(Metastore metastore) {
    return metastore.clockMillis() + MILLIS;
  }

  static List<Lease> all(Transaction catalog, StoredPaths paths) {
    return catalog
        .operations()
        .all((id, expiresAt, json) -> new Lease(id, expiresAt, Journal.fromJson(json, paths)));
  }

  /** Returns whether others may undo the operation and remove its files. */
  boolean isAbandoned(WarehouseIdentity here, long nowMillis) {
    if (expiresAtMillis == 0
        || !journal.warehouse().isSameWarehouse(here)
        || journal.process().isKnownDead()) {
      return true;
    }
    // A paused process that is in nobody's way may wake up and finish.
    return expiresAtMillis < nowMillis
        && !(journal.steps().isEmpty() && journal.process().hasRunSince(expiresAtMillis - MILLIS));
  }
}
