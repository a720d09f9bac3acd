package dev.tarn.storage.journal;

import com.google.common.collect.Lists;
import dev.tarn.catalog.Json;
import dev.tarn.catalog.metastore.StoredFormat;
import dev.tarn.catalog.metastore.StoredPaths;
import dev.tarn.storage.lock.Lease;
import dev.tarn.store.FileTree;
import dev.tarn.store.Location;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** All that recovery needs to know of an operation's files. */
record Journal(List<Location> stagingFolders, List<Step> steps) {
  static final Journal EMPTY = new Journal(List.of(), List.of());

  /** Returns whether the lease's folders are part of the way between two states. */
  static boolean hasSteps(Lease lease) {
    return !lease.journal().list("steps", Json.class).isEmpty();
  }

  /** Returns the steps that must be undone, last first. The staging folders must be fenced. */
  List<Step> stepsToUndo(FileTree files) {
    return steps.stream()
            .anyMatch(step -> step instanceof Step.Append append && append.mayHaveSucceeded(files))
        ? List.of()
        : Lists.reverse(steps);
  }

  Journal withoutSteps() {
    return new Journal(stagingFolders, List.of());
  }

  /** Returns only what concerns files under this folder. */
  Journal within(Location root) {
    return new Journal(
        stagingFolders.stream().filter(root::contains).toList(),
        steps.stream().filter(step -> step.changed().stream().allMatch(root::contains)).toList());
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
            steps.stream().anyMatch(Step.Append.class::isInstance) ? StoredFormat.NEWEST : null)
        .put("stagingFolders", stagingFolders.stream().map(paths::write).toList())
        .put("steps", steps.stream().map(step -> write(step, paths)).toList());
  }

  static Journal fromJson(Json json, StoredPaths paths) {
    return new Journal(
        json.strings("stagingFolders").stream().map(paths::read).toList(),
        json.objects(
            "steps",
            step ->
                Step.of(
                    step.string("kind"),
                    step.strings("paths").stream().map(paths::read).toList())));
  }

  private static Json write(Step step, StoredPaths paths) {
    return new Json()
        .put("kind", step.kind())
        .put("paths", step.operands().stream().map(paths::write).toList());
  }
}
