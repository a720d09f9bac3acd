package dev.tarn.storage.journal;

import dev.tarn.api.Condition;
import dev.tarn.store.Entry;
import dev.tarn.store.FileTree;
import dev.tarn.store.Location;
import dev.tarn.store.Marks;
import dev.tarn.store.Requests;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The part of a plan that lies in buckets. Nothing there can be renamed: new objects are uploaded
 * under marks, and old ones are marked by the commit and deleted after it.
 */
final class ObjectChanges {
  private final FileTree files;
  private final Map<Location, Location> sourceByTarget = new LinkedHashMap<>();
  private final Set<Location> wantedFolders = new LinkedHashSet<>();
  private final Map<Location, String> retiredObjects = new HashMap<>();
  private final Set<Location> retiredFolders = new HashSet<>();

  ObjectChanges(FileTree files) {
    this.files = files;
  }

  boolean isEmpty() {
    return sourceByTarget.isEmpty()
        && wantedFolders.isEmpty()
        && retiredObjects.isEmpty()
        && retiredFolders.isEmpty();
  }

  void upload(Location source, Location target) {
    if (retiredObjects.containsKey(target) || files.isMarked(target)) {
      throw Condition.STORAGE_FAILURE.error(
          "The object "
              + target.quoted()
              + " has yet to be deleted, so it cannot be written. Check that this user may delete it, and run the statement again.");
    }
    sourceByTarget.put(target, source);
  }

  void want(Location folder) {
    wantedFolders.add(folder);
  }

  /** Retires an object, or a folder with all that it holds. */
  void retire(Location place) {
    List<Entry> tree = tree(place);
    if (tree.size() != 1 || tree.get(0).isFolder()) {
      sourceByTarget.keySet().removeIf(place::contains);
      wantedFolders.removeIf(place::contains);
    }
    for (Entry entry : tree) {
      if (entry.isFile()) {
        retiredObjects.put(entry.location(), entry.version());
      } else {
        retiredFolders.add(entry.location());
      }
    }
  }

  /** Copies a folder's objects to another, and retires them. */
  void relocate(Location from, Location to) {
    tree(from).stream()
        .filter(Entry::isFile)
        .map(Entry::location)
        .forEach(object -> upload(object, to.resolve(from.relativize(object))));
    retire(from);
  }

  Map<Location, Location> uploads() {
    return sourceByTarget;
  }

  /** Returns the wanted folders that would not be there without a marker. */
  List<Location> markers() {
    Set<Location> filled =
        above(Stream.concat(sourceByTarget.keySet().stream(), wantedFolders.stream()));
    Set<Location> thinned =
        above(Stream.concat(retiredObjects.keySet().stream(), retiredFolders.stream()));
    return wantedFolders.stream()
        .filter(
            folder ->
                !folder.isTop()
                    && !filled.contains(folder)
                    && (thinned.contains(folder) || !files.exists(folder)))
        .toList();
  }

  /** Returns what goes if the operation does not commit. */
  Marks pending() {
    return Marks.pending(
        sourceByTarget.keySet(),
        markers().stream().filter(folder -> !files.exists(folder)).collect(Collectors.toSet()));
  }

  /** Returns what goes once it has. */
  Marks retired() {
    Set<Location> folders = new HashSet<>(retiredFolders);
    folders.removeAll(wantedFolders);
    folders.removeAll(
        above(Stream.concat(sourceByTarget.keySet().stream(), wantedFolders.stream())));
    return new Marks(retiredObjects, folders);
  }

  Set<Location> changedFolders() {
    return Stream.of(sourceByTarget.keySet(), retiredObjects.keySet(), wantedFolders)
        .flatMap(Set::stream)
        .map(place -> wantedFolders.contains(place) ? place : place.parent())
        .collect(Collectors.toSet());
  }

  private List<Entry> tree(Location place) {
    return files.find(place).stream().flatMap(this::tree).toList();
  }

  private Stream<Entry> tree(Entry top) {
    return top.isFile()
        ? Stream.of(top)
        : Stream.concat(
            Stream.of(top),
            Requests.flatMapAt(top.location(), files.list(top.location()), this::tree));
  }

  private static Set<Location> above(Stream<Location> places) {
    return places
        .filter(place -> !place.isTop())
        .map(Location::parent)
        .distinct()
        .flatMap(folder -> folder.upwards().stream())
        .collect(Collectors.toSet());
  }
}
