package dev.tarn.storage.journal;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.Json;
import dev.tarn.catalog.metastore.CatalogRows;
import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.spi.Execution;
import dev.tarn.storage.lock.HeldLease;
import dev.tarn.storage.lock.Leases;
import dev.tarn.store.FileTree;
import dev.tarn.store.Location;
import dev.tarn.store.Marks;
import dev.tarn.store.Requests;
import dev.tarn.store.StagingFolders;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One commit's changes to files and the catalog. Closing it before it has committed takes them all
 * back.
 */
public final class FileOperation implements AutoCloseable {
  /** Decides what an operation does. It changes nothing, and may be run several times. */
  public interface Planning<T> {
    /**
     * Adds the steps, and returns the action that changes the catalog once they have been applied.
     */
    Function<CatalogRows, T> plan(Change change);
  }

  private record Planned<T>(Change change, T result) {}

  private final Coordinator coordinator;
  private final Metastore metastore;
  private final FileTree files;
  private final Recovery recovery;
  private final String id = newId();
  private final HeldLease lease;
  private final Set<Location> stagingFolders = new LinkedHashSet<>();
  private Set<Location> claims = Set.of();
  private Marks marks = Marks.NONE;
  private boolean mayHaveSteps;
  private int workFolders;

  FileOperation(Coordinator coordinator, Leases leases, Recovery recovery) {
    this.coordinator = coordinator;
    this.recovery = recovery;
    metastore = coordinator.metastore();
    files = coordinator.files();
    lease = leases.newLease(id, Journal.EMPTY.toJson(metastore.paths()));
  }

  /** Returns text that no other operation has, for the names of new files. */
  public String id() {
    return id;
  }

  /** Returns a new, empty folder for files that will be published near {@code home}. */
  public Location newWorkFolder(Location home) {
    Location staging = StagingFolders.in(home, id);
    addStagingFolders(Set.of(staging));
    Location folder = staging.child("new-" + workFolders++);
    underLease(() -> files.createFolder(folder));
    return folder;
  }

  /** Makes the content of staged files durable. */
  public void sync(List<Location> staged) {
    underLease(() -> staged.forEach(files::sync));
  }

  /** Plans and makes the change. Staged files must have been synced. */
  public <T> T commit(Execution execution, Planning<T> planner) {
    Planned<Function<CatalogRows, T>> planned = plan(execution, planner::plan);
    Change change = planned.change;
    execution.checkRunning();
    change.discarded().forEach(files::deleteIfEmpty);
    LogAppend log = change.log();
    T result;
    if (log != null) {
      result = new LogCommit(this, files, change, log, execution).commit(planned.result);
    } else if (change.objects().isEmpty()
        && change.steps().stream().allMatch(Step.MakeFolder.class::isInstance)) {
      result = commitWithoutJournal(change.steps(), planned.result);
    } else {
      addStagingFolders(change.stagingFolders());
      send(change.objects());
      execution.checkRunning();
      if (!change.steps().isEmpty()) {
        applyUnderJournal(change.steps(), 0);
      }
      result = commitCatalog(planned.result, change.objects().retired());
    }
    finish()
        .ifPresent(
            failure ->
                execution.warn(
                    Condition.STORAGE_FAILURE,
                    "The statement is done, but files that it replaced or dropped are still"
                        + " there. Each later write tries to remove them. "
                        + failure.detail()));
    return result;
  }

  /** Runs a plan under its claims, and changes nothing. */
  public <T> T rehearse(Execution execution, Function<Change, T> planner) {
    try {
      return plan(execution, planner).result;
    } finally {
      if (lease.isStored()) {
        claims = Set.of();
        store(List.of());
      }
    }
  }

  @Override
  public void close() {
    // An interrupted thread could not sync what it undoes.
    boolean interrupted = Thread.interrupted();
    try {
      if (!mayHaveSteps || recovery.undo(id, own -> true)) {
        finish();
      }
    } catch (TarnException e) {
      Recovery.logPostponed(e);
      recovery.release(id);
    } finally {
      lease.close();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** A plan counts only if it held each of its folders from before its first look at anything. */
  private <T> Planned<T> plan(Execution execution, Function<Change, T> planner) {
    while (true) {
      Change change = new Change(coordinator, id, claims, stagingFolders);
      try {
        T result = planner.apply(change);
        if (change.isHeld()) {
          return new Planned<>(change, result);
        }
      } catch (TarnException | Change.NotHeldException e) {
        if (change.isHeld()) {
          throw e;
        }
      }
      coordinator.await(execution, () -> lease.tryClaim(change.claims()));
      claims = change.claims();
    }
  }

  /** An empty folder that a crash leaves behind does no harm. */
  private <T> T commitWithoutJournal(List<Step> newFolders, Function<CatalogRows, T> action) {
    Deque<Step> made = new ArrayDeque<>();
    try {
      for (Step step : newFolders) {
        step.apply(files);
        made.push(step);
      }
      return commitCatalog(action, Marks.NONE);
    } catch (TarnException e) {
      if (e.condition() != Condition.COMMIT_OUTCOME_UNKNOWN) {
        made.forEach(step -> step.undo(files));
      }
      throw e;
    }
  }

  void send(ObjectChanges objects) {
    if (!objects.isEmpty()) {
      List<Location> markers = objects.markers();
      send(objects.uploads(), objects.pending());
      Requests.forEach(markers, files::createFolder);
    }
  }

  /**
   * Makes objects under marks. All uploads are open before the lease is checked, so a recovery that
   * follows the check finds them all, and a writer that fails it completes none.
   */
  private void send(Map<Location, Location> sourceByTarget, Marks pending) {
    marks = marks.plus(pending);
    record(List.of());
    underLease(
        () -> {
          List<Runnable> completions =
              Requests.map(
                  List.copyOf(sourceByTarget.entrySet()),
                  file -> files.upload(file.getValue(), file.getKey()));
          requireLease();
          Requests.forEach(completions, Runnable::run);
          // A request to open an upload that was sent twice has opened two.
          files.abortUploads(pending);
        });
  }

  void record(List<Step> steps) {
    Json stored = journal(steps).toJson(metastore.paths());
    mayHaveSteps = true;
    metastore.write(
        catalog -> {
          countMove(catalog);
          return lease.store(catalog, claims, stored);
        });
  }

  private void countMove(CatalogRows catalog) {
    catalog.countPublication();
    claims.forEach(catalog.tables()::countMoveIn);
  }

  /** Records all the steps, and applies those from one on. */
  void applyUnderJournal(List<Step> steps, int first) {
    record(steps);
    Journal rest = journal(steps.subList(first, steps.size()));
    underLease(
        () -> {
          rest.steps().forEach(step -> step.apply(files));
          foldersToSync(rest).stream()
              .filter(Location::isLocal)
              .filter(files::isFolder)
              .forEach(files::sync);
        });
  }

  /**
   * The claims last until the retired keys are gone, so that nobody writes one of them meanwhile.
   */
  <T> T commitCatalog(Function<CatalogRows, T> action, Marks retired) {
    boolean changesMarks = !marks.isEmpty() || !retired.isEmpty();
    boolean isDone = stagingFolders.isEmpty() && retired.isEmpty();
    Json left = journal(List.of(), retired).toJson(metastore.paths());
    T result =
        metastore.commit(
            catalog -> {
              if (changesMarks) {
                countMove(catalog);
              }
              if (isDone) {
                lease.giveUp(catalog);
              } else {
                lease.store(catalog, retired.isEmpty() ? Set.of() : claims, left);
              }
              return action.apply(catalog);
            });
    marks = retired;
    mayHaveSteps = false;
    if (isDone) {
      lease.close();
    }
    return result;
  }

  /** Removes the staging folders and the lease, and returns any reason why that has to wait. */
  private Optional<TarnException> finish() {
    Optional<TarnException> failure =
        lease.isStored() ? recovery.cleanUp(id, leftOver()) : Optional.empty();
    failure.ifPresent(Recovery::logPostponed);
    lease.close();
    return failure;
  }

  /**
   * After a failure only the catalog knows which keys are marked. If it knows none, others have
   * cleaned up.
   */
  private Journal leftOver() {
    if (!mayHaveSteps || claims.stream().allMatch(Location::isLocal)) {
      return journal(List.of());
    }
    Optional<Journal> stored = recovery.stored(id);
    if (stored.isEmpty()) {
      Requests.regardless(
          () -> {
            files.abortUploads(marks);
            return marks;
          });
    }
    return stored.orElseGet(() -> journal(List.of(), Marks.NONE));
  }

  /**
   * Folders that were made without a journal have never been synced, so a new file's ancestors are
   * synced too.
   */
  private Set<Location> foldersToSync(Journal journal) {
    Set<Location> folders = journal.changedFolders();
    for (Location changed : List.copyOf(folders)) {
      for (Location folder = changed;
          !folder.isTop() && folder.isIn(claims);
          folder = folder.parent()) {
        folders.add(folder.parent());
      }
    }
    stagingFolders.forEach(staging -> folders.add(staging.parent()));
    return folders;
  }

  /**
   * They are on record before they exist, and exist before any step is, so recovery finds them all.
   */
  void addStagingFolders(Set<Location> folders) {
    List<Location> added =
        folders.stream().filter(folder -> !stagingFolders.contains(folder)).toList();
    if (stagingFolders.addAll(added)) {
      store(List.of());
      added.forEach(files::createFolder);
    }
  }

  /**
   * Losing the lease takes the staging folder away, and then explains a failure better than the
   * disk does.
   */
  private void underLease(Runnable work) {
    try {
      work.run();
    } catch (TarnException e) {
      requireLease();
      throw e;
    }
  }

  void requireLease() {
    metastore.writeLazily(lease::require);
  }

  private void store(List<Step> steps) {
    Json stored = journal(steps).toJson(metastore.paths());
    metastore.writeLazily(catalog -> lease.store(catalog, claims, stored));
  }

  private Journal journal(List<Step> steps) {
    return journal(steps, marks);
  }

  private Journal journal(List<Step> steps, Marks marked) {
    return new Journal(
        List.copyOf(stagingFolders),
        steps,
        marked,
        marked.buckets().stream().filter(files::hasOwnEndpoint).collect(Collectors.toSet()));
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
