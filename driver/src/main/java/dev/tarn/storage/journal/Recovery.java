package dev.tarn.storage.journal;

import com.google.common.collect.Lists;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.Json;
import dev.tarn.catalog.metastore.CatalogRows;
import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.storage.lock.HeldLease;
import dev.tarn.storage.lock.Lease;
import dev.tarn.storage.lock.Leases;
import dev.tarn.store.FileTree;
import dev.tarn.store.Location;
import dev.tarn.store.Marks;
import dev.tarn.store.Requests;
import dev.tarn.store.StagingFolders;
import dev.tarn.store.StoreException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import org.slf4j.LoggerFactory;

/** Ends operations: undoes what they did not commit, and removes their staging folders. */
final class Recovery {
  private static final String UNDO = "-undo-";

  private static final Duration PAUSE_AFTER_SILENCE = Duration.ofSeconds(30);

  private final Metastore metastore;
  private final FileTree files;
  private final Leases leases;

  /** A bucket that does not answer must not hold up each write to other tables. */
  private final Map<String, Long> nextTries = new ConcurrentHashMap<>();

  Recovery(Metastore metastore, FileTree files, Leases leases) {
    this.metastore = metastore;
    this.files = files;
    this.leases = leases;
  }

  /** Recovers what can be. An operation that cannot is reported to whoever needs its folders. */
  void recoverAbandoned() {
    for (Lease lease : metastore.read(leases::all)) {
      try {
        Long nextTry = nextTries.get(lease.id());
        if (nextTry == null || System.nanoTime() - nextTry > 0) {
          recoverIfAbandoned(lease);
        }
      } catch (TarnException e) {
        postpone(lease.id(), e);
      }
    }
  }

  /** Throws if the operation is abandoned and cannot be undone. */
  void recoverIfAbandoned(Lease seen) {
    if (leases.isAbandoned(seen)
        && undo(seen.id(), now -> now.expiresAtMillis() <= seen.expiresAtMillis())) {
      // The operation may have got further since it was seen, so its row says what is left.
      metastore
          .read(catalog -> find(catalog, seen.id()))
          .flatMap(ended -> cleanUp(ended.id(), ownPart(ended)))
          .ifPresent(failure -> postpone(seen.id(), failure));
    }
  }

  /**
   * Ends an operation's lease and undoes whatever steps its stored journal has. The catalog
   * decides, so a commit whose outcome its writer never learned is safe.
   *
   * @return false if the operation is spared, or someone else is undoing it
   */
  boolean undo(String id, Predicate<Lease> mayEnd) {
    Json nothing = Journal.EMPTY.toJson(metastore.paths());
    String undoId = id + UNDO + Long.toHexString(ThreadLocalRandom.current().nextLong());
    try (HeldLease undoing = leases.newLease(undoId, nothing)) {
      List<Lease> all = metastore.read(leases::all);
      List<Lease> rivals = all.stream().filter(other -> other.id().startsWith(id + UNDO)).toList();
      if (!rivals.stream().allMatch(leases::isAbandoned)) {
        return false;
      }
      // Ending the lease is durable, or its writer's commit could outlast an undo that began.
      Optional<Lease> found =
          metastore.write(catalog -> takeOver(catalog, id, mayEnd, rivals, undoing));
      if (undoing.isStored()) {
        return Requests.regardless(
            () -> {
              undoSteps(found.orElseThrow(), undoing, undoId);
              return true;
            });
      }
      return found.isEmpty();
    }
  }

  /**
   * Deletes the staging folders and the marked keys of an operation that has no steps left, and
   * then its row.
   *
   * @return what went wrong, if that has to be tried again later
   */
  Optional<TarnException> cleanUp(String id, Journal journal) {
    try {
      deleteStaging(journal);
      if (!journal.marks().isEmpty()) {
        Requests.regardless(() -> deleteMarked(journal));
      }
      metastore.writeLazily(
          catalog -> {
            if (!journal.marks().isEmpty()) {
              catalog.countPublication();
            }
            return catalog.operations().delete(id);
          });
      return Optional.empty();
    } catch (TarnException e) {
      release(id);
      return Optional.of(e);
    }
  }

  /**
   * Returns an operation's journal as the catalog has it, whatever became of its writer's last
   * transaction.
   */
  Optional<Journal> stored(String id) {
    return metastore.read(catalog -> find(catalog, id)).map(this::ownPart);
  }

  /** Lets others take over an operation at once. If even that fails, its lease lapses. */
  void release(String id) {
    try {
      metastore.writeLazily(catalog -> catalog.operations().renew(id, 0));
    } catch (TarnException e) {
      logPostponed(e);
    }
  }

  /**
   * Notes a failure of housekeeping, which no statement should fail for and which is tried again.
   */
  static void logPostponed(TarnException failure) {
    LoggerFactory.getLogger(Recovery.class)
        .warn("Cleaning up is postponed: {}", failure.getMessage());
  }

  /** Returns the operation's lease, unless it has nothing to undo. */
  private Optional<Lease> takeOver(
      CatalogRows catalog,
      String id,
      Predicate<Lease> mayEnd,
      List<Lease> deadRivals,
      HeldLease undoing) {
    Optional<Lease> found = find(catalog, id);
    if (found.isEmpty() || !mayEnd.test(found.get())) {
      return found;
    }
    Lease lease = found.get();
    if (!Journal.hasSteps(lease)) {
      leases.end(catalog, lease, lease.journal());
      return Optional.empty();
    }
    catalog.operations().renew(id, 0);
    deadRivals.forEach(rival -> catalog.operations().delete(rival.id()));
    if (leases.all(catalog).stream().noneMatch(other -> other.id().startsWith(id + UNDO))) {
      undoing.store(catalog, lease.claims(), Journal.EMPTY.toJson(metastore.paths()));
    }
    return found;
  }

  private void undoSteps(Lease lease, HeldLease undoing, String undoId) {
    Journal journal = ownPart(lease);
    try {
      journal.stagingFolders().forEach(this::fence);
      metastore.writeLazily(undoing::require);
      if (journal.append().isPresent()) {
        journal.requireSameServers(files);
      }
      boolean hasCommitted = journal.mayHaveCommitted(files);
      if (!hasCommitted) {
        Lists.reverse(journal.steps()).forEach(step -> step.undo(files));
      }
      journal.changedFolders().stream()
          .filter(Location::isLocal)
          .filter(files::isFolder)
          .forEach(files::sync);
      // With its staged entry gone, a lost race would look like a commit to the next undoer.
      if (journal.append().isEmpty() || journal.marks().isEmpty()) {
        shutOutEarlierUndoers(journal);
      }
      metastore.write(
          catalog -> {
            leases.end(
                catalog, lease, journal.withoutSteps(hasCommitted).toJson(metastore.paths()));
            return undoing.giveUp(catalog);
          });
    } catch (TarnException e) {
      release(undoId);
      throw e;
    }
  }

  /** Every rename has one end in a staging folder, so its writer can make no more of them. */
  private void fence(Location staging) {
    Location fenced = StagingFolders.fenced(staging);
    if (files.exists(staging)) {
      files.move(staging, fenced);
    } else if (!files.exists(fenced) && files.isFolder(staging.parent())) {
      files.createFolder(fenced);
    }
  }

  /** One that was paused and wakes up then finds nothing to move. */
  private void shutOutEarlierUndoers(Journal journal) {
    try {
      deleteStaging(journal);
    } catch (TarnException e) {
      logPostponed(e);
    }
  }

  /** Aborting comes first, and fences a writer that was only paused. */
  private Marks deleteMarked(Journal journal) {
    journal.requireSameServers(files);
    files.abortUploads(journal.marks());
    files.delete(journal.marks());
    return journal.marks();
  }

  private void postpone(String id, TarnException failure) {
    logPostponed(failure);
    if (StoreException.in(failure).isPresent()) {
      nextTries.put(id, System.nanoTime() + PAUSE_AFTER_SILENCE.toNanos());
    }
  }

  private void deleteStaging(Journal journal) {
    for (Location staging : journal.stagingFolders()) {
      files.deleteTree(staging);
      files.deleteTree(StagingFolders.fenced(staging));
    }
  }

  private Optional<Lease> find(CatalogRows catalog, String id) {
    return leases.all(catalog).stream().filter(lease -> lease.id().equals(id)).findFirst();
  }

  /** A copy of a warehouse has the original's journals, but must not touch files outside itself. */
  private Journal ownPart(Lease lease) {
    Journal journal = Journal.fromJson(lease.journal(), metastore.paths());
    return lease.warehouse().isSameWarehouse(leases.warehouse())
        ? journal
        : journal.within(metastore.paths().root());
  }
}
