package dev.tarn.storage.journal;

import com.google.common.collect.Maps;
import dev.tarn.api.Condition;
import dev.tarn.catalog.Json;
import dev.tarn.catalog.metastore.StoredFormat;
import dev.tarn.catalog.metastore.StoredPaths;
import dev.tarn.storage.lock.Lease;
import dev.tarn.store.FileTree;
import dev.tarn.store.Location;
import dev.tarn.store.Marks;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * All that recovery needs to know of an operation's files.
 *
 * @param marks the keys that go when the operation is cleaned up
 * @param atOwnEndpoints those of their buckets that are not Amazon's
 */
record Journal(
    List<Location> stagingFolders, List<Step> steps, Marks marks, Set<Location> atOwnEndpoints) {
  private static final String MARKS = "marks";
  static final Journal EMPTY = new Journal(List.of(), List.of());

  Journal(List<Location> stagingFolders, List<Step> steps) {
    this(stagingFolders, steps, Marks.NONE, Set.of());
  }

  /** Returns the keys that readers leave out. A log decides for itself which of its files count. */
  static Marks hiddenBy(Lease lease, StoredPaths paths) {
    if (!lease.journal().has(MARKS)) {
      return Marks.NONE;
    }
    Journal journal = fromJson(lease.journal(), paths);
    return journal.append().isPresent() ? Marks.NONE : journal.marks;
  }

  /** Returns whether the lease's folders are part of the way between two states. */
  static boolean hasSteps(Lease lease) {
    return !lease.journal().list("steps", Json.class).isEmpty();
  }

  /**
   * Returns whether the operation's log entry stands, so that nothing may be undone. The staging
   * folders must be fenced.
   */
  boolean mayHaveCommitted(FileTree files) {
    return append().filter(append -> append.mayHaveSucceeded(files)).isPresent();
  }

  /**
   * Refuses to look for the keys on another kind of server, where their absence would prove
   * nothing.
   */
  void requireSameServers(FileTree files) {
    for (Location bucket : marks.buckets()) {
      if (files.hasOwnEndpoint(bucket) != atOwnEndpoints.contains(bucket)) {
        throw Condition.STORAGE_FAILURE.error(
            "An unfinished write to "
                + bucket.quoted()
                + " used another endpoint than this connection has. Connect with its settings.");
      }
    }
  }

  Optional<Step.Append> append() {
    return steps.stream()
        .filter(Step.Append.class::isInstance)
        .map(Step.Append.class::cast)
        .findFirst();
  }

  Journal withoutSteps(boolean hasCommitted) {
    return new Journal(
        stagingFolders, List.of(), hasCommitted ? Marks.NONE : marks, atOwnEndpoints);
  }

  /**
   * Returns only what concerns files under this folder, and the objects that a commit has replaced
   * for good.
   */
  Journal within(Location root) {
    return new Journal(
        stagingFolders.stream().filter(root::contains).toList(),
        steps.stream().filter(step -> step.changed().stream().allMatch(root::contains)).toList(),
        new Marks(
            Maps.filterValues(marks.objects(), version -> !version.equals(Marks.ANY_VERSION)),
            Set.of()),
        atOwnEndpoints);
  }

  /** Returns the folders whose lists of names the steps change. */
  Set<Location> changedFolders() {
    Set<Location> folders = new LinkedHashSet<>();
    steps.forEach(step -> step.changed().forEach(entry -> folders.add(entry.parent())));
    return folders;
  }

  Json toJson(StoredPaths paths) {
    return new Json()
        .put(
            StoredFormat.NEEDED,
            append().isPresent() || !marks.isEmpty() ? StoredFormat.NEWEST : null)
        .put(MARKS, marks.isEmpty() ? null : writeMarks(paths))
        .put("stagingFolders", stagingFolders.stream().map(paths::write).toList())
        .put("steps", steps.stream().map(step -> write(step, paths)).toList());
  }

  static Journal fromJson(Json json, StoredPaths paths) {
    Json marks = json.has(MARKS) ? json.object(MARKS) : null;
    return new Journal(
        json.strings("stagingFolders").stream().map(paths::read).toList(),
        json.objects(
            "steps",
            step ->
                Step.of(
                    step.string("kind"), step.strings("paths").stream().map(paths::read).toList())),
        marks == null
            ? Marks.NONE
            : new Marks(
                marks.stringMap("objects").entrySet().stream()
                    .collect(
                        Collectors.toMap(
                            object -> paths.read(object.getKey()), Map.Entry::getValue)),
                read(marks, "folders", paths)),
        marks == null ? Set.of() : read(marks, "atOwnEndpoints", paths));
  }

  private Json writeMarks(StoredPaths paths) {
    Json objects = new Json();
    marks.objects().forEach((object, version) -> objects.put(paths.write(object), version));
    return new Json()
        .put("objects", objects)
        .put("folders", marks.folders().stream().map(paths::write).toList())
        .put("atOwnEndpoints", atOwnEndpoints.stream().map(paths::write).toList());
  }

  private static Set<Location> read(Json json, String key, StoredPaths paths) {
    return json.strings(key).stream().map(paths::read).collect(Collectors.toSet());
  }

  private static Json write(Step step, StoredPaths paths) {
    return new Json()
        .put("kind", step.kind())
        .put("paths", step.operands().stream().map(paths::write).toList());
  }
}
