package dev.tarn.store;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The buckets that one connection reaches, without the keys that the catalog marks. */
public final class BucketView {
  private static final Supplier<Marks> UNMARKED = Suppliers.ofInstance(Marks.NONE);

  /** For code that has only local locations. */
  static final BucketView NONE =
      new BucketView(
          () ->
              location -> {
                throw new IllegalArgumentException("Not a local location: " + location);
              },
          UNMARKED);

  private final Supplier<Function<Location, ObjectStore>> stores;
  private final Supplier<Marks> marks;
  private final boolean remembers;
  private final Map<Location, NavigableMap<String, Entry>> listed = new ConcurrentHashMap<>();
  private final Map<Location, Optional<Entry>> found = new ConcurrentHashMap<>();

  /** The marks are asked for before each request, since a key is deleted before its mark is. */
  public BucketView(Supplier<Function<Location, ObjectStore>> stores, Supplier<Marks> marks) {
    this(stores, marks, false);
  }

  private BucketView(
      Supplier<Function<Location, ObjectStore>> stores, Supplier<Marks> marks, boolean remembers) {
    this.stores = stores;
    this.marks = marks;
    this.remembers = remembers;
  }

  BucketView remembering() {
    return new BucketView(stores, Suppliers.memoize(marks::get), true);
  }

  /**
   * Returns a view that keeps the present settings, and that can outlast its warehouse if it needs
   * no marks.
   */
  BucketView fixed(boolean needsMarks) {
    return new BucketView(Suppliers.ofInstance(stores.get()), needsMarks ? marks : UNMARKED);
  }

  /** Returns a value that is equal for views that show the same objects. */
  Object reach() {
    return List.of(stores.get(), marks);
  }

  ObjectStore storeOf(Location location) {
    return stores.get().apply(location);
  }

  boolean isMarked(Location object) {
    return marks.get().objects().containsKey(object);
  }

  Optional<Entry> find(Location location) throws IOException {
    Optional<Entry> known = found.get(location);
    Map<String, Entry> siblings = location.isTop() ? null : listed.get(location.parent());
    if (known != null) {
      return known;
    } else if (siblings != null) {
      Optional<Entry> sibling = Optional.ofNullable(siblings.get(location.name()));
      // Some servers go on listing a prefix whose last key has gone.
      if (sibling.filter(Entry::isFolder).isEmpty()) {
        return sibling;
      }
    }
    Marks marked = marks.get();
    Optional<Entry> entry =
        storeOf(location).find(location).filter(object -> !marked.hides(object));
    if (remembers) {
      found.put(location, entry);
    }
    return entry;
  }

  boolean isFolder(Location location) throws IOException {
    boolean isKnown = found.containsKey(location) || listed.containsKey(location.parent());
    return isKnown
        ? find(location).filter(Entry::isFolder).isPresent()
        : storeOf(location).isFolder(location);
  }

  List<Entry> list(Location folder) throws IOException {
    Map<String, Entry> known = listed.get(folder);
    if (known != null) {
      return List.copyOf(known.values());
    }
    List<Entry> entries = list(folder, "", name -> true);
    NavigableMap<String, Entry> byName = new TreeMap<>();
    if (remembers && entries.stream().allMatch(entry -> byName.put(entry.name(), entry) == null)) {
      listed.put(folder, byName);
    }
    return entries;
  }

  List<Entry> list(Location folder, String firstName, Predicate<String> names) throws IOException {
    Marks marked = marks.get();
    return storeOf(folder).list(folder, firstName, names).stream()
        .filter(entry -> !marked.hides(entry))
        .toList();
  }
}
