package dev.tarn.command.state;

import dev.tarn.planner.Plan;
import dev.tarn.store.Location;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** A connection's temporary views, and the global ones that it shares within this process. */
public final class TemporaryViews implements AutoCloseable {
  /** The database in which global temporary views are found. */
  public static final String GLOBAL_DATABASE = "global_temp";

  private static final Map<Location, Shared> SHARED_BY_WAREHOUSE = new ConcurrentHashMap<>();

  private final Location warehouse;
  private final Map<String, TemporaryView> local = new ConcurrentHashMap<>();
  private final Map<String, TemporaryView> global;
  private final AtomicBoolean closed = new AtomicBoolean();

  private record Shared(Map<String, TemporaryView> views, int connections) {}

  TemporaryViews(Location warehouse) {
    this.warehouse = warehouse;
    this.global =
        SHARED_BY_WAREHOUSE.merge(
                warehouse,
                new Shared(new ConcurrentHashMap<>(), 1),
                (old, unused) -> new Shared(old.views, old.connections + 1))
            .views;
  }

  /** Returns what a temporary view of this name would be known as, if the name could be one's. */
  public static Optional<Plan.Reference> reference(List<String> name) {
    if (name.size() == 2 && name.get(0).equalsIgnoreCase(GLOBAL_DATABASE)) {
      return Optional.of(
          new Plan.Reference(List.of(GLOBAL_DATABASE, name.get(1).toLowerCase(Locale.ROOT)), true));
    }
    return SessionNames.unqualified(name).map(local -> new Plan.Reference(List.of(local), true));
  }

  public Optional<TemporaryView> find(List<String> name) {
    return reference(name).map(view -> holder(view).get(key(view)));
  }

  /** Adds a view, and returns false if its name is taken. */
  public boolean add(Plan.Reference name, TemporaryView view) {
    return holder(name).putIfAbsent(key(name), view) == null;
  }

  public void replace(Plan.Reference name, TemporaryView view) {
    holder(name).put(key(name), view);
  }

  public void remove(Plan.Reference name) {
    holder(name).remove(key(name));
  }

  public List<String> localNames() {
    return local.keySet().stream().sorted().toList();
  }

  public List<String> globalNames() {
    return global.keySet().stream().sorted().toList();
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      SHARED_BY_WAREHOUSE.computeIfPresent(
          warehouse,
          (unused, old) ->
              old.connections == 1 ? null : new Shared(old.views, old.connections - 1));
    }
  }

  private Map<String, TemporaryView> holder(Plan.Reference view) {
    return view.name().size() == 1 ? local : global;
  }

  private static String key(Plan.Reference view) {
    return view.name().get(view.name().size() - 1);
  }
}
