package dev.tarn.storage.journal;

import dev.tarn.api.TarnException;
import dev.tarn.catalog.metastore.CatalogRows;
import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.spi.Execution;
import dev.tarn.storage.lock.Lease;
import dev.tarn.store.Location;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Makes listings that no operation overlapped, without taking a lock. A listing is repeated if one
 * may have. In the end it is made under a claim, so that busy writers cannot starve a reader.
 */
public final class StableListings {
  private static final int UNCLAIMED_ATTEMPTS = 3;

  private final Coordinator coordinator;
  private final Metastore metastore;
  private final Execution execution;

  /**
   * A listing that is still to be made.
   *
   * @param folders those at or under which it looks
   * @param isUnwritten tells later, from a table's own counter, that nothing was moved there
   */
  public record Listing<T>(
      List<Location> folders, Predicate<CatalogRows> isUnwritten, Supplier<T> files) {
    /** Returns a listing of a folder that no table's counter covers. */
    public static <T> Listing<T> of(Location folder, Supplier<T> files) {
      return new Listing<>(List.of(folder), catalog -> false, files);
    }
  }

  private record Attempt<T>(long publications, List<Lease> moving, Listing<T> listing) {}

  public StableListings(Coordinator coordinator, Execution execution) {
    this.coordinator = coordinator;
    this.execution = execution;
    metastore = coordinator.metastore();
  }

  /**
   * Lists files so that they agree with the catalog.
   *
   * @param prepare runs in a transaction, and so reads no file
   */
  public <T> T list(Function<CatalogRows, Listing<T>> prepare) {
    for (int i = 0; i < UNCLAIMED_ATTEMPTS; i++) {
      Attempt<T> attempt = whenSettled(prepare);
      try {
        T files = attempt.listing.files.get();
        if (isSound(attempt)) {
          return files;
        }
      } catch (TarnException e) {
        if (isSound(attempt)) {
          throw e;
        }
      }
    }
    try (FileOperation operation = coordinator.begin()) {
      return operation.rehearse(
          execution,
          change -> {
            Listing<T> listing = change.read(prepare);
            change.claim(listing.folders);
            return listing.files.get();
          });
    }
  }

  /** Runs a check in a catalog transaction. */
  public void check(Consumer<CatalogRows> check) {
    metastore.read(
        catalog -> {
          check.accept(catalog);
          return check;
        });
  }

  private <T> Attempt<T> whenSettled(Function<CatalogRows, Listing<T>> prepare) {
    Deque<Attempt<T>> attempts = new ArrayDeque<>();
    coordinator.await(
        execution,
        () -> {
          attempts.clear();
          attempts.add(
              metastore.read(
                  catalog ->
                      new Attempt<>(
                          catalog.publications(), moving(catalog), prepare.apply(catalog))));
          return inTheWay(attempts.element().moving, attempts.element().listing);
        });
    return attempts.element();
  }

  private boolean isSound(Attempt<?> attempt) {
    if (metastore.read(CatalogRows::publications) == attempt.publications) {
      return true;
    }
    // A counter does not see writes that reach its folder under another name.
    List<Location> folders = attempt.listing.folders;
    return folders.containsAll(coordinator.withRealLocations(folders))
        && metastore.read(
            catalog ->
                attempt.listing.isUnwritten.test(catalog)
                    && Coordinator.firstOverlapping(moving(catalog), folders).isEmpty());
  }

  /** In a bucket, marks keep an operation's files out of a listing, and nobody waits. */
  private Optional<Lease> inTheWay(List<Lease> moving, Listing<?> listing) {
    return moving.isEmpty()
        ? Optional.empty()
        : Coordinator.firstOverlapping(
            moving,
            coordinator.withRealLocations(
                listing.folders.stream().filter(Location::isLocal).toList()));
  }

  private List<Lease> moving(CatalogRows catalog) {
    return coordinator.leases().all(catalog).stream().filter(Journal::hasSteps).toList();
  }
}
