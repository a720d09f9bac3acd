package dev.tarn.storage.commit;

import dev.tarn.api.TarnException;
import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.catalog.metastore.Transaction;
import dev.tarn.storage.disk.FileTree;
import java.nio.file.Path;
import java.util.Optional;

/** Ends operations: undoes what they did not commit, and removes their staging folders. */
final class Recovery {
  private final Metastore metastore;
  private final FileTree files;
  private final WarehouseIdentity here;

  Recovery(Metastore metastore, FileTree files, WarehouseIdentity here) {
    this.metastore = metastore;
    this.files = files;
    this.here = here;
  }

  /** Recovers what can be. An operation that cannot is reported to whoever needs its folders. */
  void recoverAbandoned() {
    for (Lease lease : metastore.read(catalog -> Lease.all(catalog, metastore.paths()))) {
      try {
        recoverIfAbandoned(lease);
      } catch (TarnException e) {
        Coordinator.logPostponed(e);
      }
    }
  }

  /** Throws if the operation is abandoned and cannot be undone. */
  void recoverIfAbandoned(Lease lease) {
    if (lease.isAbandoned(here, metastore.clockMillis())
        && metastore.writeLazily(catalog -> endIfAbandoned(catalog, lease.id()))) {
      undo(lease.id()).ifPresent(journal -> cleanUp(lease.id(), journal));
    }
  }

  /**
   * Undoes whatever steps the stored journal has. The store decides, so a commit whose outcome its
   * writer never learned is safe. It runs in one transaction, which keeps anyone else from undoing
   * too.
   *
   * @return the journal, unless the operation is gone
   */
  Optional<Journal> undo(String id) {
    return metastore.write(
        catalog -> {
          Optional<Journal> found = find(catalog, id).map(lease -> ownPart(lease.journal()));
          found.ifPresent(
              journal -> {
                undoSteps(journal);
                catalog.operations().end(id, journal.withoutSteps().toJson(metastore.paths()));
              });
          return found;
        });
  }

  /**
   * Deletes the staging folders of an operation that has no steps left. What fails is tried again
   * later.
   */
  void cleanUp(String id, Journal journal) {
    try {
      for (Path staging : journal.stagingFolders()) {
        files.deleteTree(staging);
        files.deleteTree(StagingFolders.fenced(staging));
      }
      metastore.writeLazily(
          catalog -> {
            catalog.operations().delete(id);
            return id;
          });
    } catch (TarnException e) {
      Coordinator.logPostponed(e);
      release(id);
    }
  }

  /** Lets others take over an operation at once. If even that fails, its lease lapses. */
  void release(String id) {
    try {
      metastore.writeLazily(catalog -> catalog.operations().renew(id, 0));
    } catch (TarnException e) {
      Coordinator.logPostponed(e);
    }
  }

  /**
   * The lease ends in a transaction of its own, or its writer could commit after an undo that
   * failed halfway.
   */
  private boolean endIfAbandoned(Transaction catalog, String id) {
    boolean abandoned =
        find(catalog, id)
            .filter(lease -> lease.isAbandoned(here, metastore.clockMillis()))
            .isPresent();
    if (abandoned) {
      catalog.operations().renew(id, 0);
    }
    return abandoned;
  }

  private Optional<Lease> find(Transaction catalog, String id) {
    return Lease.all(catalog, metastore.paths()).stream()
        .filter(lease -> lease.id().equals(id))
        .findFirst();
  }

  /** A copy of a warehouse has the original's journals, but must not touch files outside itself. */
  private Journal ownPart(Journal journal) {
    return journal.warehouse().isSameWarehouse(here)
        ? journal
        : journal.within(metastore.paths().root());
  }

  private void undoSteps(Journal journal) {
    if (journal.steps().isEmpty()) {
      return;
    }
    for (Path staging : journal.stagingFolders()) {
      if (files.exists(staging)) {
        files.move(staging, StagingFolders.fenced(staging));
      }
    }
    for (int i = journal.steps().size() - 1; i >= 0; i--) {
      journal.steps().get(i).undo(files);
    }
    journal.changedFolders().stream().filter(files::isFolder).forEach(files::sync);
  }
}
