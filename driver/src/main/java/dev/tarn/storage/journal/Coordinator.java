package dev.tarn.storage.journal;

import dev.tarn.api.TarnException;
import dev.tarn.catalog.metastore.CatalogRows;
import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.spi.Execution;
import dev.tarn.storage.lock.Lease;
import dev.tarn.storage.lock.Leases;
import dev.tarn.storage.lock.WarehouseIdentity;
import dev.tarn.store.Entry;
import dev.tarn.store.FileTree;
import dev.tarn.store.Location;
import dev.tarn.store.StagingFolders;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Orders the writers of one warehouse's files, in this process and in others. */
public final class Coordinator {
  private static final int LONGEST_PAUSE_MILLIS = 20;

  private final Metastore metastore;
  private final FileTree files;
  private final Leases leases;
  private final Recovery recovery;

  public Coordinator(Metastore metastore, FileTree files, Leases leases) {
    this.metastore = metastore;
    this.files = files;
    this.leases = leases;
    recovery = new Recovery(metastore, files, leases);
  }

  public Metastore metastore() {
    return metastore;
  }

  public FileTree files() {
    return files;
  }

  public WarehouseIdentity identity() {
    return leases.warehouse();
  }

  /** Undoes and cleans up after writers that have died. */
  public void recover() {
    recovery.recoverAbandoned();
  }

  public FileOperation begin() {
    recover();
    return new FileOperation(this, leases, recovery);
  }

  /** Runs an operation that stages no files. */
  public <T> T run(Execution execution, FileOperation.Planning<T> planner) {
    try (FileOperation operation = begin()) {
      return operation.commit(execution, planner);
    }
  }

  /** Changes only the catalog, at a moment when no operation has claimed any of the folders. */
  public <T> T commitBetweenOperations(
      Execution execution, List<Location> folders, Function<CatalogRows, T> action) {
    List<T> result = new ArrayList<>();
    List<Location> watched = withRealLocations(folders);
    await(
        execution,
        () ->
            metastore.commit(
                catalog -> {
                  Optional<Lease> holder = firstOverlapping(leases.all(catalog), watched);
                  if (holder.isEmpty()) {
                    result.add(action.apply(catalog));
                  }
                  return holder;
                }));
    return result.get(0);
  }

  /**
   * Removes a folder that a committed operation has emptied. This follows the operation, whose
   * staging folder lay in it, and the statement stands even if it fails.
   */
  public void removeIfEmpty(Execution execution, Location folder) {
    try {
      run(
          execution,
          change -> {
            change.claim(folder);
            change.discardIfEmpty(folder);
            return catalog -> folder;
          });
    } catch (TarnException e) {
      Recovery.logPostponed(e);
    }
  }

  /** Returns the staging folders directly in these folders that no operation accounts for. */
  public List<Location> abandonedStaging(Set<Location> folders) {
    List<Location> found =
        folders.stream()
            .flatMap(folder -> files.list(folder).stream())
            .map(Entry::location)
            .filter(StagingFolders::isStaging)
            .toList();
    List<Lease> running = metastore.read(leases::all);
    return found.stream()
        .filter(
            staging ->
                running.stream().noneMatch(lease -> StagingFolders.belongsTo(staging, lease.id())))
        .filter(files::exists)
        .sorted()
        .toList();
  }

  Leases leases() {
    return leases;
  }

  /** Repeats an attempt for as long as it returns a lease that is in its way. */
  void await(Execution execution, Supplier<Optional<Lease>> attempt) {
    for (int waits = 0; ; waits++) {
      execution.checkRunning();
      Optional<Lease> holder = attempt.get();
      if (holder.isEmpty()) {
        return;
      }
      recovery.recoverIfAbandoned(holder.get());
      execution.pause(Duration.ofMillis(Math.min(1 + waits / 4, LONGEST_PAUSE_MILLIS)));
    }
  }

  List<Location> withRealLocations(List<Location> folders) {
    return folders.stream()
        .flatMap(folder -> Stream.of(folder, files.real(folder)))
        .distinct()
        .toList();
  }

  static Optional<Lease> firstOverlapping(List<Lease> holders, List<Location> folders) {
    return holders.stream().filter(lease -> folders.stream().anyMatch(lease::overlaps)).findFirst();
  }
}
