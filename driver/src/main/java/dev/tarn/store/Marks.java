package dev.tarn.store;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keys that are no part of any table: those of a write that has yet to commit, or those that a
 * commit has replaced. Readers leave them out, and cleaning up deletes them.
 *
 * @param objects each with the version that is meant, or with {@link #ANY_VERSION}
 * @param folders those whose markers go
 */
public record Marks(Map<Location, String> objects, Set<Location> folders) {
  public static final String ANY_VERSION = "";
  public static final Marks NONE = new Marks(Map.of(), Set.of());

  public static Marks pending(Collection<Location> objects, Set<Location> folders) {
    return new Marks(
        objects.stream().collect(Collectors.toMap(object -> object, object -> ANY_VERSION)),
        folders);
  }

  public boolean isEmpty() {
    return objects.isEmpty() && folders.isEmpty();
  }

  public boolean hides(Entry entry) {
    String version = objects.get(entry.location());
    return entry.isFile() && (ANY_VERSION.equals(version) || entry.version().equals(version));
  }

  /** Returns the keys to which an upload may be open. */
  public Set<Location> uploads() {
    return Maps.filterValues(objects, ANY_VERSION::equals).keySet();
  }

  public Marks plus(Marks others) {
    Map<Location, String> all = new HashMap<>(objects);
    all.putAll(others.objects);
    return new Marks(all, Set.copyOf(Sets.union(folders, others.folders)));
  }

  /** Returns the top of each bucket that has some of the keys. */
  public Set<Location> buckets() {
    return Stream.concat(objects.keySet().stream(), folders.stream())
        .map(Location::top)
        .collect(Collectors.toSet());
  }

  public Marks within(Location folder) {
    return new Marks(
        Map.copyOf(Maps.filterKeys(objects, folder::contains)),
        Set.copyOf(Sets.filter(folders, folder::contains)));
  }
}
