package dev.tarn.storage.lock;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.Json;
import dev.tarn.catalog.metastore.CatalogRows;
import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.store.Location;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A lease of this process. It is renewed until it is closed. */
public final class HeldLease implements AutoCloseable {
  private final Leases leases;
  private final Metastore metastore;
  private final String id;
  private Set<Location> claims = Set.of();
  private Json journal;
  private @Nullable Future<?> renewal;

  HeldLease(Leases leases, Metastore metastore, String id, Json journal) {
    this.leases = leases;
    this.metastore = metastore;
    this.id = id;
    this.journal = journal;
  }

  public boolean isStored() {
    return renewal != null;
  }

  /**
   * Claims exactly these folders, or returns a lease that is in the way and claims nothing. Nobody
   * holds a folder while waiting for another, so there is no deadlock.
   */
  public Optional<Lease> tryClaim(Set<Location> folders) {
    return metastore.writeLazily(
        catalog -> {
          Optional<Lease> holder =
              leases.all(catalog).stream()
                  .filter(other -> !other.id().equals(id))
                  .filter(other -> folders.stream().anyMatch(other::overlaps))
                  .findFirst();
          if (holder.isEmpty() || !claims.isEmpty()) {
            store(catalog, holder.isEmpty() ? folders : Set.of(), journal);
          }
          return holder;
        });
  }

  /** Stores the claims and the journal, or throws if another process has ended the lease. */
  public HeldLease store(CatalogRows catalog, Set<Location> newClaims, Json newJournal) {
    claims = Set.copyOf(newClaims);
    journal = newJournal;
    long expiry = leases.nextExpiry();
    Json json =
        new Lease(id, expiry, ProcessIdentity.CURRENT, leases.warehouse(), claims, journal)
            .toJson(metastore.paths());
    if (renewal == null) {
      catalog.operations().insert(id, expiry, json);
      renewal = leases.keepRenewing(id);
    } else if (!catalog.operations().update(id, expiry, json)) {
      throw lost();
    }
    return this;
  }

  /** Throws if another process has ended the lease. */
  public HeldLease require(CatalogRows catalog) {
    if (isStored() && !catalog.operations().renew(id, leases.nextExpiry())) {
      throw lost();
    }
    return this;
  }

  /** Removes the lease, unless another process has ended it. */
  public HeldLease giveUp(CatalogRows catalog) {
    if (isStored()) {
      require(catalog);
      catalog.operations().delete(id);
    }
    return this;
  }

  /** Stops renewing, so that a lease which is still stored lapses. */
  @Override
  public void close() {
    if (renewal != null) {
      renewal.cancel(false);
      renewal = null;
    }
  }

  private static TarnException lost() {
    return Condition.CONCURRENT_CHANGE.error(
        "This process stood still for so long that another one took back its write. The statement"
            + " changed nothing; run it again.");
  }
}
