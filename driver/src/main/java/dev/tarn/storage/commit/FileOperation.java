package dev.tarn.storage.commit;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.Json;
import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.catalog.metastore.Transaction;
import dev.tarn.spi.Execution;
import dev.tarn.storage.disk.FileTree;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One statement's changes to files and the catalog. Closing it before it has committed takes them
 * all back.
 */
public final class FileOperation implements AutoCloseable {
  /** Decides what an operation does. It runs inside a transaction, and may be run several times. */
  public interface Planning<T> {
    /**
     * Adds the steps, and returns the action that changes the catalog once they have been applied.
     */
    Function<Transaction, T> plan(Change change);
  }

  private final Coordinator coordinator;
  private final Metastore metastore;
  private final FileTree files;
  private final Execution execution;
  private final String id = newId();
  private final Set<Path> stagingFolders = new LinkedHashSet<>();
  private @Nullable Future<?> renewal;
  private boolean mayHaveSteps;
  private int workFolders;

  FileOperation(Coordinator coordinator, Metastore metastore, FileTree files, Execution execution) {
    this.coordinator = coordinator;
    this.metastore = metastore;
    this.files = files;
    this.execution = execution;
  }

  /** Returns text that no other operation has, for the names of new files. */
  public String id() {
    return id;
  }

  /** Returns a new, empty folder for files that will be published near {@code home}. */
  public Path newWorkFolder(Path home) {
    Path staging = StagingFolders.in(home, id);
    if (stagingFolders.add(staging)) {
      metastore.writeLazily(catalog -> record(catalog, journal(Set.of(), List.of())));
      createStagingFolders(List.of(staging));
    }
    Path folder = staging.resolve("new-" + workFolders++);
    files.createFolder(folder);
    return folder;
  }

  /** Makes the content of staged files durable. */
  public void sync(List<Path> staged) {
    underLease(() -> staged.forEach(files::sync));
  }

  /** Plans and makes the change. Staged files must have been synced. */
  public <T> T commit(Planning<T> planner) {
    Set<Path> madeBefore = Set.copyOf(stagingFolders);
    return coordinator
        .whenSettled(
            execution, () -> metastore.write(catalog -> begin(catalog, planner, madeBefore)))
        .get();
  }

  @Override
  public void close() {
    if (renewal == null) {
      return;
    }
    Recovery recovery = coordinator.recovery();
    // An interrupted thread could not sync what it undoes.
    boolean interrupted = Thread.interrupted();
    try {
      if (mayHaveSteps) {
        recovery.undo(id);
      }
      recovery.cleanUp(id, journal(Set.of(), List.of()));
    } catch (TarnException e) {
      Coordinator.logPostponed(e);
      recovery.release(id);
    } finally {
      renewal.cancel(false);
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Returns the rest of the work, which is done outside the transaction. */
  private <T> Supplier<T> begin(Transaction catalog, Planning<T> planner, Set<Path> madeBefore) {
    Change change = new Change(catalog, coordinator.claims(catalog), files, id, madeBefore);
    Function<Transaction, T> action = planner.plan(change);
    if (change.steps().stream().allMatch(Step.MakeFolder.class::isInstance)) {
      // An empty folder that a crash leaves behind does no harm, so this needs no journal.
      T result = action.apply(catalog);
      makeFolders(change.steps());
      return () -> result;
    }
    stagingFolders.addAll(change.stagingFolders());
    Journal journal = journal(change.claims(), change.steps());
    mayHaveSteps = true;
    record(catalog, journal);
    catalog.countPublication();
    return () -> {
      createStagingFolders(
          stagingFolders.stream().filter(folder -> !madeBefore.contains(folder)).toList());
      return publish(journal, action);
    };
  }

  private <T> T publish(Journal journal, Function<Transaction, T> action) {
    underLease(
        () -> {
          journal.steps().forEach(step -> step.apply(files));
          foldersToSync(journal).stream().filter(files::isFolder).forEach(files::sync);
        });
    T result =
        metastore.write(
            catalog -> {
              record(catalog, journal.withoutSteps());
              return action.apply(catalog);
            });
    mayHaveSteps = false;
    return result;
  }

  /**
   * Folders that were made without a journal have never been synced, so a new file's ancestors are
   * synced too.
   */
  private Set<Path> foldersToSync(Journal journal) {
    Set<Path> folders = journal.changedFolders();
    for (Path changed : List.copyOf(folders)) {
      for (Path folder = changed;
          journal.covers(folder) && folder.getParent() != null;
          folder = folder.getParent()) {
        folders.add(folder.getParent());
      }
    }
    stagingFolders.forEach(staging -> folders.add(FileTree.parentOf(staging)));
    return folders;
  }

  /**
   * Losing the lease takes the staging folder away, and then explains a failure better than the
   * disk does.
   */
  private void underLease(Runnable work) {
    try {
      work.run();
    } catch (TarnException e) {
      metastore.writeLazily(this::requireLease);
      throw e;
    }
  }

  private void makeFolders(List<Step> steps) {
    for (int i = 0; i < steps.size(); i++) {
      try {
        steps.get(i).apply(files);
      } catch (TarnException e) {
        for (int made = i - 1; made >= 0; made--) {
          steps.get(made).undo(files);
        }
        throw e;
      }
    }
  }

  /** The transaction keeps a writer that has been fenced from making its staging folder anew. */
  private void createStagingFolders(List<Path> folders) {
    if (!folders.isEmpty()) {
      metastore.writeLazily(
          catalog -> {
            requireLease(catalog);
            folders.forEach(files::createFolder);
            return folders;
          });
    }
  }

  private Journal record(Transaction catalog, Journal journal) {
    Json json = journal.toJson(metastore.paths());
    if (renewal == null) {
      catalog.operations().insert(id, Lease.nextExpiry(metastore), json);
      renewal = coordinator.keepRenewing(id);
    } else if (!catalog.operations().update(id, Lease.nextExpiry(metastore), json)) {
      throw leaseLost();
    }
    return journal;
  }

  private String requireLease(Transaction catalog) {
    if (!catalog.operations().renew(id, Lease.nextExpiry(metastore))) {
      throw leaseLost();
    }
    return id;
  }

  private Journal journal(Set<Path> claims, List<Step> steps) {
    return new Journal(
        ProcessIdentity.CURRENT,
        coordinator.identity(),
        List.copyOf(stagingFolders),
        claims,
        steps);
  }

  private static TarnException leaseLost() {
    return Condition.CONCURRENT_CHANGE.error(
        "This process stood still for so long that another one took back its write. The statement changed nothing; run it again.");
  }

  /**
   * {@code UUID.randomUUID} would start the security providers, which a first statement would wait
   * for.
   */
  private static String newId() {
    long random = ThreadLocalRandom.current().nextLong();
    return new UUID(random, System.currentTimeMillis() << 22 ^ ProcessHandle.current().pid())
        .toString();
  }
}
