package dev.tarn.storage.journal;

import com.google.common.collect.Sets;
import dev.tarn.api.Condition;
import dev.tarn.catalog.metastore.CatalogRows;
import dev.tarn.storage.lock.WarehouseIdentity;
import dev.tarn.store.Entry;
import dev.tarn.store.FileTree;
import dev.tarn.store.Location;
import dev.tarn.store.Requests;
import dev.tarn.store.StagingFolders;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The plan of one operation. Its methods change nothing yet; they answer as if the steps so far had
 * been applied.
 *
 * <p>A {@code home} is an existing folder in which a staging folder may be made. Places that a
 * rename cannot reach from it get a staging folder beside them.
 */
public final class Change {
  /** Cuts short a plan that holds nothing yet, and so would have to be made again anyway. */
  static final class NotHeldException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NotHeldException() {
      super(null, null, false, false);
    }
  }

  private final Coordinator coordinator;
  private final FileTree files;
  private final String operationId;
  private final Set<Location> held;
  private final Set<Location> claims;
  private final Set<Location> stagingFolders;
  private final List<Step> steps = new ArrayList<>();
  private final List<Location> discarded = new ArrayList<>();
  private final Set<Location> removed = new HashSet<>();
  private final Map<Location, Map<Location, Entry>> addedByFolder = new HashMap<>();
  private final Map<Location, Location> stagingByFolder = new HashMap<>();

  private final ObjectChanges objects;
  private @Nullable LogAppend log;

  Change(
      Coordinator coordinator, String operationId, Set<Location> held, Set<Location> stagingSoFar) {
    this.coordinator = coordinator;
    this.operationId = operationId;
    this.held = held;
    files = coordinator.files().remembering();
    objects = new ObjectChanges(files);
    claims = new LinkedHashSet<>(held);
    stagingFolders = new LinkedHashSet<>(stagingSoFar);
  }

  /** Reads the catalog. What it says of claimed folders stays true until the commit. */
  public <T> T read(Function<CatalogRows, T> query) {
    return coordinator.metastore().read(query);
  }

  /** Returns the files as they are before the first step. */
  public FileTree files() {
    return files;
  }

  public WarehouseIdentity warehouse() {
    return coordinator.identity();
  }

  public Location root() {
    return coordinator.metastore().paths().root();
  }

  /** Takes a place, and all under it, for this operation alone. Call it before looking there. */
  public void claim(Location place) {
    claim(List.of(place));
  }

  public void claim(List<Location> places) {
    claims.addAll(
        coordinator.withRealLocations(
            places.stream().filter(place -> !place.isIn(claims)).toList()));
    if (held.isEmpty() && !claims.isEmpty()) {
      throw new NotHeldException();
    }
  }

  /** Asks buckets at once about claimed folders that the plan is going to look at one by one. */
  public void lookAhead(Stream<Location> folders) {
    if (held.stream().allMatch(Location::isLocal)) {
      return;
    }
    List<Runnable> questions =
        folders
            .filter(folder -> !folder.isLocal() && folder.isIn(held))
            .distinct()
            .flatMap(
                folder -> Stream.<Runnable>of(() -> files.find(folder), () -> files.list(folder)))
            .toList();
    Requests.forEach(questions, Runnable::run);
  }

  /**
   * Returns whether a folder holds nothing. In a bucket, the markers of empty folders do not count.
   */
  public boolean isEmpty(Location folder) {
    return children(folder).stream()
        .allMatch(child -> !folder.isLocal() && child.isFolder() && isEmpty(child.location()));
  }

  public boolean exists(Location place) {
    return isAdded(place) || (!place.isIn(removed) && files.exists(place));
  }

  public boolean isLink(Location place) {
    return !place.isIn(removed) && files.isLink(place);
  }

  /** Returns what a folder holds, apart from staging folders. */
  public List<Entry> children(Location folder) {
    List<Entry> children = new ArrayList<>(addedByFolder.getOrDefault(folder, Map.of()).values());
    if (!folder.isIn(removed)) {
      files.list(folder).stream()
          .filter(child -> !removed.contains(child.location()) && !isAdded(child.location()))
          .filter(child -> !StagingFolders.isStaging(child.location()))
          .forEach(children::add);
    }
    return children;
  }

  /** Makes a folder and any of its ancestors that are missing. */
  public void makeFolder(Location folder) {
    boolean isMissing = !exists(folder) && !folder.isTop();
    if (!isMissing && !isAdded(folder) && !files.isFolder(folder)) {
      throw Condition.INVALID_OPERATION.error(
          "The location "
              + folder.quoted()
              + " is not a folder, so nothing can be written in it. Use a folder.");
    } else if (!folder.isLocal()) {
      objects.want(folder);
      folder.upwards().stream()
          .filter(above -> isMissing && !above.isTop())
          .forEach(above -> add(above, Entry.Kind.FOLDER));
    } else if (isMissing) {
      makeFolder(folder.parent());
      steps.add(new Step.MakeFolder(folder));
      add(folder, Entry.Kind.FOLDER);
    }
  }

  /**
   * Refuses a place under {@code top} that exists only because the file system ignores letter case.
   */
  public void requireOwnName(Location place, Location top) {
    for (Location folder = place;
        top.contains(folder) && !folder.equals(top);
        folder = folder.parent()) {
      if (folder.isLocal() && !isAdded(folder) && exists(folder)) {
        Step.requireOwnName(files, folder);
      }
    }
  }

  /** Publishes a staged file, under its own name, in a folder. */
  public void place(Location staged, Location folder, Location home) {
    makeFolder(folder);
    Location target = folder.child(staged.name());
    if (folder.isLocal()) {
      Location staging = stagingFor(folder, home);
      steps.add(
          new Step.Place(staged, staging.contains(staged) ? staged : slotIn(staging), target));
    } else {
      objects.upload(staged, target);
    }
    add(target, Entry.Kind.FILE);
  }

  /** Ends the change with an entry in a table's log. */
  public void append(LogAppend entry) {
    makeFolder(entry.writer().folder());
    log = entry;
  }

  /** Deletes a file, a link or a whole folder, once the operation has committed. */
  public void retire(Location place, Location home) {
    if (!exists(place)) {
      return;
    } else if (place.isLocal()) {
      if (!isAdded(place)) {
        files.requireRemovable(place);
      }
      steps.add(new Step.Retire(place, slotIn(stagingFor(place.parent(), home))));
    } else {
      objects.retire(place);
    }
    remove(place);
  }

  /** Renames a folder to a place that is free or an empty folder. */
  public void relocate(Location from, Location to, Location home) {
    if (!exists(from)) {
      makeFolder(to);
      return;
    } else if (!from.isLocal()) {
      makeFolder(to);
      objects.relocate(from, to);
      remove(from);
      return;
    }
    // Undoing must never mistake an empty folder that was there for the one that moved.
    discardIfEmpty(to);
    makeFolder(to.parent());
    steps.add(new Step.Relocate(from, slotIn(stagingFor(from.parent(), home)), to));
    remove(from);
    add(to, Entry.Kind.FOLDER);
  }

  /** Removes a folder that the earlier steps leave empty, and returns whether they do. */
  public boolean removeIfEmpty(Location folder) {
    if (!exists(folder)) {
      return true;
    } else if (isLink(folder) || !children(folder).isEmpty() || holdsStaging(folder)) {
      return false;
    } else if (folder.isLocal()) {
      steps.add(new Step.RemoveEmptyFolder(folder));
    } else {
      objects.retire(folder);
    }
    remove(folder);
    return true;
  }

  /** Returns the folders in which the steps add or remove something. */
  public Set<Location> changedFolders() {
    return Sets.union(new Journal(List.of(), steps).changedFolders(), objects.changedFolders());
  }

  /** Removes a folder that is empty already, before the first step and for good. */
  void discardIfEmpty(Location folder) {
    discarded.add(folder);
  }

  @Nullable LogAppend log() {
    return log;
  }

  boolean isHeld() {
    return claims.size() == held.size();
  }

  Set<Location> claims() {
    return claims;
  }

  List<Location> discarded() {
    return discarded;
  }

  ObjectChanges objects() {
    return objects;
  }

  List<Step> steps() {
    return steps;
  }

  Set<Location> stagingFolders() {
    return stagingFolders;
  }

  private Location stagingFor(Location folder, Location home) {
    return stagingByFolder.computeIfAbsent(
        folder,
        absent -> {
          Location standing = folder;
          while (isAdded(standing)) {
            standing = standing.parent();
          }
          boolean reachable =
              files.real(home).contains(files.real(standing)) && files.sameVolume(standing, home);
          Location staging = StagingFolders.in(reachable ? home : standing, operationId);
          stagingFolders.add(staging);
          return staging;
        });
  }

  private Location slotIn(Location staging) {
    return staging.child("step-" + steps.size());
  }

  private boolean holdsStaging(Location folder) {
    return stagingFolders.stream().anyMatch(folder::contains);
  }

  private boolean isAdded(Location place) {
    return addedByFolder.getOrDefault(place.parent(), Map.of()).containsKey(place);
  }

  private void add(Location place, Entry.Kind kind) {
    addedByFolder
        .computeIfAbsent(place.parent(), folder -> new LinkedHashMap<>())
        .put(place, new Entry(place, kind, false, 0, 0, ""));
  }

  private void remove(Location place) {
    if (holdsStaging(place)) {
      throw Condition.INVALID_OPERATION.error(
          "One commit cannot both write into "
              + place.quoted()
              + " and replace the folder above it. Split the statement.");
    }
    removed.add(place);
    addedByFolder.getOrDefault(place.parent(), new HashMap<>()).remove(place);
    if (addedByFolder.containsKey(place)) {
      addedByFolder.keySet().removeIf(place::contains);
    }
  }
}
