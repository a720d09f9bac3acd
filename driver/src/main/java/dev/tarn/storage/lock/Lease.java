package dev.tarn.storage.lock;

import dev.tarn.catalog.Json;
import dev.tarn.catalog.metastore.StoredPaths;
import dev.tarn.store.Location;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One operation's row in the catalog.
 *
 * @param claims the folders that nobody else may change
 * @param journal what the operation has to undo and clean up
 */
public record Lease(
    String id,
    long expiresAtMillis,
    ProcessIdentity process,
    WarehouseIdentity warehouse,
    Set<Location> claims,
    Json journal) {
  /** How long a lease lasts without being renewed. */
  static final long MILLIS = 30_000;

  /** Returns whether a claim lies at, under or above the location. */
  public boolean overlaps(Location location) {
    return claims.stream().anyMatch(location::overlaps);
  }

  /** Returns whether others may undo the operation and remove its files. */
  boolean isAbandoned(WarehouseIdentity here, long nowMillis) {
    if (expiresAtMillis == 0 || !warehouse.isSameWarehouse(here) || process.isKnownDead()) {
      return true;
    }
    // A paused process that is in nobody's way may wake up and finish.
    return expiresAtMillis < nowMillis
        && !(claims.isEmpty() && process.hasRunSince(expiresAtMillis - MILLIS));
  }

  /** The stored form is the journal's, with the lease's keys added. */
  Json toJson(StoredPaths paths) {
    return journal
        .copy()
        .put("machine", process.machine())
        .put("pid", process.pid())
        .put("warehouse", warehouse.toJson())
        .put("claims", claims.stream().map(paths::write).toList());
  }

  static Lease fromJson(String id, long expiresAtMillis, Json json, StoredPaths paths) {
    return new Lease(
        id,
        expiresAtMillis,
        new ProcessIdentity(json.string("machine"), json.number("pid")),
        WarehouseIdentity.fromJson(json.object("warehouse")),
        json.strings("claims").stream().map(paths::read).collect(Collectors.toSet()),
        json);
  }
}
