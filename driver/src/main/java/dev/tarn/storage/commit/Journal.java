package dev.tarn.storage.commit;

import dev.tarn.api.Quoting;
import dev.tarn.catalog.Json;
import dev.tarn.catalog.metastore.StoredPaths;
import dev.tarn.storage.disk.FileTree;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * All that recovery needs to know of an operation.
 *
 * @param claims the folders that nobody else may list or change until the steps are committed or
 *     undone
 */
record Journal(
    ProcessIdentity process,
    WarehouseIdentity warehouse,
    List<Path> stagingFolders,
    Set<Path> claims,
    List<Step> steps) {
  Journal withoutSteps() {
    return new Journal(process, warehouse, stagingFolders, Set.of(), List.of());
  }

  /** Returns only what concerns files under this folder. */
  Journal within(Path root) {
    return new Journal(
        process,
        warehouse,
        stagingFolders.stream().filter(folder -> folder.startsWith(root)).toList(),
        claims,
        steps.stream()
            .filter(step -> step.paths().stream().allMatch(path -> path.startsWith(root)))
            .toList());
  }

  boolean covers(Path path) {
    return Change.anyAtOrAbove(path, claims);
  }

  boolean overlaps(Path path) {
    return covers(path) || claims.stream().anyMatch(claim -> claim.startsWith(path));
  }

  /** Returns the folders whose lists of names the steps change. */
  Set<Path> changedFolders() {
    Set<Path> folders = new LinkedHashSet<>();
    steps.forEach(step -> step.paths().forEach(path -> folders.add(FileTree.parentOf(path))));
    return folders;
  }

  Json toJson(StoredPaths paths) {
    return new Json()
        .put("machine", process.machine())
        .put("pid", process.pid())
        .put("warehouse", warehouse.toJson())
        .put("stagingFolders", stagingFolders.stream().map(paths::write).toList())
        .put("claims", claims.stream().map(paths::write).toList())
        .put("steps", steps.stream().map(step -> writeStep(step, paths)).toList());
  }

  static Journal fromJson(Json json, StoredPaths paths) {
    return new Journal(
        new ProcessIdentity(json.string("machine"), json.number("pid")),
        WarehouseIdentity.fromJson(json.object("warehouse")),
        json.strings("stagingFolders").stream().map(paths::read).toList(),
        json.strings("claims").stream().map(paths::read).collect(Collectors.toSet()),
        json.objects(
            "steps",
            step ->
                readStep(
                    step.string("kind"),
                    step.strings("paths").stream().map(paths::read).toList())));
  }

  private static Json writeStep(Step step, StoredPaths paths) {
    if (step instanceof Step.Place place) {
      return writeStep("place", List.of(place.staged(), place.ready(), place.target()), paths);
    } else if (step instanceof Step.Relocate relocate) {
      return writeStep(
          "relocate", List.of(relocate.from(), relocate.aside(), relocate.to()), paths);
    } else if (step instanceof Step.Retire) {
      return writeStep("retire", step.paths(), paths);
    }
    return writeStep(
        step instanceof Step.MakeFolder ? "makeFolder" : "removeEmptyFolder", step.paths(), paths);
  }

  private static Json writeStep(String kind, List<Path> operands, StoredPaths paths) {
    return new Json().put("kind", kind).put("paths", operands.stream().map(paths::write).toList());
  }

  private static Step readStep(String kind, List<Path> operands) {
    return switch (kind) {
      case "place" -> new Step.Place(operands.get(0), operands.get(1), operands.get(2));
      case "relocate" -> new Step.Relocate(operands.get(0), operands.get(1), operands.get(2));
      case "retire" -> new Step.Retire(operands.get(0), operands.get(1));
      case "makeFolder" -> new Step.MakeFolder(operands.get(0));
      case "removeEmptyFolder" -> new Step.RemoveEmptyFolder(operands.get(0));
      default -> throw new Json.MalformedException("there is no step " + Quoting.name(kind));
    };
  }
}
