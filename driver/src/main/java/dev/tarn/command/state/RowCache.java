package dev.tarn.command.state;

import dev.tarn.planner.Plan;
import dev.tarn.planner.rel.HeldRows;
import dev.tarn.store.Location;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The tables and views that CACHE TABLE named, with the rows of those that have been read. */
public final class RowCache {
  private final Set<Plan.Reference> wanted = ConcurrentHashMap.newKeySet();
  private final Map<Plan.Reference, Entry> held = new HashMap<>();

  private record Entry(HeldRows rows, Object inputs, List<Location> locations) {}

  public void add(Plan.Reference relation) {
    wanted.add(relation);
  }

  public boolean contains(Plan.Reference relation) {
    return wanted.contains(relation);
  }

  /**
   * Returns a relation's rows, and reads them first unless they were read from equal inputs.
   *
   * @param locations the folders from which the rows come
   */
  public synchronized HeldRows rows(
      Plan.Reference relation, Object inputs, List<Location> locations, Supplier<HeldRows> reader) {
    Entry entry = held.get(relation);
    if (entry == null || !entry.inputs.equals(inputs)) {
      invalidate(relation);
      entry = new Entry(reader.get(), inputs, locations);
      held.put(relation, entry);
    }
    return entry.rows;
  }

  /** Lets go of a relation's rows, which are read again when they are next needed. */
  public synchronized void invalidate(Plan.Reference relation) {
    Entry entry = held.remove(relation);
    if (entry != null) {
      entry.rows.close();
    }
  }

  /** Lets go of all rows that were read from inside a path, or from a folder around it. */
  public synchronized void invalidate(Location changed) {
    Map.copyOf(held)
        .forEach(
            (relation, entry) -> {
              if (entry.locations.stream().anyMatch(changed::overlaps)) {
                invalidate(relation);
              }
            });
  }

  /** Stops caching a relation, and returns whether it was cached. */
  public boolean remove(Plan.Reference relation) {
    invalidate(relation);
    return wanted.remove(relation);
  }

  public void clear() {
    wanted.forEach(this::remove);
  }
}
