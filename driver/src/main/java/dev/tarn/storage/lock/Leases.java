package dev.tarn.storage.lock;

import dev.tarn.api.TarnException;
import dev.tarn.catalog.Json;
import dev.tarn.catalog.metastore.CatalogRows;
import dev.tarn.catalog.metastore.Metastore;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** The leases of one warehouse. They live in its catalog, so they bind every process. */
public final class Leases implements AutoCloseable {
  private final Metastore metastore;
  private final WarehouseIdentity here;
  private final ScheduledThreadPoolExecutor renewals =
      new ScheduledThreadPoolExecutor(
          1,
          task -> {
            Thread thread = new Thread(task, "tarn-leases");
            thread.setDaemon(true);
            return thread;
          });

  public Leases(Metastore metastore) {
    this.metastore = metastore;
    here = WarehouseIdentity.of(metastore.paths().root());
    renewals.setRemoveOnCancelPolicy(true);
  }

  public WarehouseIdentity warehouse() {
    return here;
  }

  public List<Lease> all(CatalogRows catalog) {
    return catalog
        .operations()
        .all((id, expiresAt, json) -> Lease.fromJson(id, expiresAt, json, metastore.paths()));
  }

  public boolean isAbandoned(Lease lease) {
    return lease.isAbandoned(here, metastore.clockMillis());
  }

  /** Returns a lease of this process, which is stored only once it holds something. */
  public HeldLease newLease(String id, Json journal) {
    return new HeldLease(this, metastore, id, journal);
  }

  /** Ends a lease for good and frees its claims. The journal says what is left to clean up. */
  public void end(CatalogRows catalog, Lease lease, Json journal) {
    Lease ended = new Lease(lease.id(), 0, lease.process(), lease.warehouse(), Set.of(), journal);
    catalog.operations().end(lease.id(), ended.toJson(metastore.paths()));
  }

  @Override
  public void close() {
    renewals.shutdown();
  }

  long nextExpiry() {
    return metastore.clockMillis() + Lease.MILLIS;
  }

  Future<?> keepRenewing(String id) {
    long period = Lease.MILLIS / 6;
    return renewals.scheduleWithFixedDelay(() -> renew(id), period, period, TimeUnit.MILLISECONDS);
  }

  private void renew(String id) {
    try {
      metastore.writeLazily(catalog -> catalog.operations().renew(id, nextExpiry()));
    } catch (TarnException e) {
      LoggerFactory.getLogger(Leases.class).warn("A lease was not renewed: {}", e.getMessage());
    }
  }
}
