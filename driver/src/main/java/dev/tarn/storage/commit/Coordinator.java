package dev.tarn.storage.commit;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.catalog.metastore.Transaction;
import dev.tarn.spi.Execution;
import dev.tarn.storage.disk.FileTree;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** Orders the writers and readers of one warehouse's files, in this process and in others. */
public final class Coordinator implements AutoCloseable {
  private static final int LONGEST_PAUSE_MILLIS = 20;
  private static final int UNLOCKED_LISTINGS = 3;

  private final Metastore metastore;
  private final FileTree files;
  private final WarehouseIdentity identity;
  private final Recovery recovery;
  private final ScheduledThreadPoolExecutor renewals =
      new ScheduledThreadPoolExecutor(
          1,
          task -> {
            Thread thread = new Thread(task, "tarn-leases");
            thread.setDaemon(true);
            return thread;
          });

  /** Lists files so that they agree with the catalog. */
  public interface Lister<T> {
    /**
     * Reads the catalog, names the folders to {@code claims}, and returns the listing still to be
     * done.
     */
    Supplier<T> prepare(Transaction catalog, Claims claims);
  }

  public Coordinator(Metastore metastore, FileTree files) {
    this.metastore = metastore;
    this.files = files;
    identity = WarehouseIdentity.of(metastore.paths().root());
    recovery = new Recovery(metastore, files, identity);
    renewals.setRemoveOnCancelPolicy(true);
  }

  public WarehouseIdentity identity() {
    return identity;
  }

  /** Undoes and cleans up after writers that have died. */
  public void recover() {
    recovery.recoverAbandoned();
  }

  public FileOperation begin(Execution execution) {
    recover();
    return new FileOperation(this, metastore, files, execution);
  }

  /** Runs an operation that stages no files. */
  public <T> T run(FileOperation.Planning<T> planner) {
    try (FileOperation operation = begin(new Execution())) {
      return operation.commit(planner);
    }
  }

  /**
   * Removes a folder that a committed operation has emptied. This follows the operation, whose
   * staging folder lay in it, and the statement stands even if it fails.
   */
  public void removeIfEmpty(Path folder) {
    try {
      run(
          change -> {
            change.claim(folder);
            files.deleteIfEmpty(folder);
            return catalog -> folder;
          });
    } catch (TarnException e) {
      logPostponed(e);
    }
  }

  /** Plans an operation only to learn what it would refuse. */
  public <T> T rehearse(Function<Change, T> planner) {
    return whenSettled(
        new Execution(),
        () ->
            metastore.writeLazily(
                catalog ->
                    planner.apply(
                        new Change(catalog, claims(catalog), files, "rehearsal", Set.of()))));
  }

  /**
   * Returns a listing that no operation overlapped. It is repeated if one may have. In the end it
   * is made while holding writers off, so that a busy warehouse cannot starve a reader.
   */
  public <T> T listConsistently(Execution execution, Lister<T> lister) {
    record Attempt<T>(long publications, Supplier<T> listing) {}
    for (int i = 0; i < UNLOCKED_LISTINGS; i++) {
      Attempt<T> attempt =
          whenSettled(
              execution,
              () ->
                  metastore.read(
                      catalog ->
                          new Attempt<>(
                              catalog.publications(), lister.prepare(catalog, claims(catalog)))));
      try {
        T listing = attempt.listing.get();
        if (metastore.read(Transaction::publications) == attempt.publications) {
          return listing;
        }
      } catch (TarnException e) {
        if (metastore.read(Transaction::publications) == attempt.publications) {
          throw e;
        }
      }
    }
    return whenSettled(
        execution,
        () -> metastore.writeLazily(catalog -> lister.prepare(catalog, claims(catalog)).get()));
  }

  @Override
  public void close() {
    renewals.shutdown();
  }

  Recovery recovery() {
    return recovery;
  }

  Claims claims(Transaction catalog) {
    return new Claims(Lease.all(catalog, metastore.paths()), files);
  }

  /** Runs a transaction until it meets no other operation's claim. */
  <T> T whenSettled(Execution execution, Supplier<T> transaction) {
    for (int waits = 0; ; waits++) {
      execution.checkRunning();
      try {
        return transaction.get();
      } catch (Claims.TakenException taken) {
        recovery.recoverIfAbandoned(taken.holder);
        pause(Math.min(1 + waits / 4, LONGEST_PAUSE_MILLIS));
      }
    }
  }

  Future<?> keepRenewing(String id) {
    long period = Lease.MILLIS / 6;
    return renewals.scheduleWithFixedDelay(
        () -> {
          try {
            metastore.writeLazily(
                catalog -> catalog.operations().renew(id, Lease.nextExpiry(metastore)));
          } catch (TarnException e) {
            logPostponed(e);
          }
        },
        period,
        period,
        TimeUnit.MILLISECONDS);
  }

  /**
   * Notes a failure of housekeeping, which no statement should fail for and which is tried again.
   */
  static void logPostponed(TarnException failure) {
    LoggerFactory.getLogger(Coordinator.class)
        .warn("Cleaning up is postponed: {}", failure.getMessage());
  }

  private static void pause(int millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Condition.QUERY_CANCELED.error(
          "The thread was interrupted while it waited for another write.", e);
    }
  }
}
