package dev.tarn.testing.script;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the entries that start with {@code file}. */
final class FileEntries {
  private static final Map<String, String> CHARACTERS =
      Map.of(
          "<TAB>", "\t", "<CR>", "\r", "<SOH>", "\1", "<STX>", "\2", "<ETX>", "\3", "<BOM>",
          "\uFEFF", "<EMPTY>", "");

  private FileEntries() {}

  /** Returns the lines that belong under the entry's rule. */
  static List<String> run(ScriptEntry entry, Placeholders placeholders) throws IOException {
    if (placeholders.bucket() != null) {
      return BucketEntries.run(entry, placeholders.bucket());
    }
    Path path = Path.of(placeholders.expand(entry.words().get(2)));
    switch (entry.words().get(1)) {
      case "write" -> write(path, entry.body());
      case "mkdir" -> Files.createDirectories(path);
      case "delete" -> delete(path);
      case "copy" -> copy(path, Path.of(placeholders.expand(entry.words().get(3))));
      case "state" -> {
        return List.of(
            !Files.exists(path) ? "absent" : dataFolders(path).isEmpty() ? "no data" : "has data");
      }
      case "tree" -> {
        return dataFolders(path);
      }
      default -> throw new IllegalArgumentException("Unknown entry " + entry.words());
    }
    return List.of();
  }

  static String text(List<String> lines) {
    String text = lines.stream().map(line -> line + "\n").collect(Collectors.joining());
    for (Map.Entry<String, String> character : CHARACTERS.entrySet()) {
      text = text.replace(character.getKey(), character.getValue());
    }
    return text;
  }

  private static void write(Path file, List<String> lines) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text(lines));
  }

  private static List<String> dataFolders(Path root) throws IOException {
    return dataFolders(walk(root).stream().filter(Files::isRegularFile).map(root::relativize));
  }

  /** Returns the folders that hold a file which is neither hidden nor a marker. */
  static List<String> dataFolders(Stream<Path> relativeFiles) {
    return relativeFiles
        .filter(file -> !("/" + file).matches(".*/(\\.[^/]*|_[^/=]*)(/.*)?"))
        .map(file -> file.getParent() == null ? "." : file.getParent().toString())
        .distinct()
        .sorted()
        .toList();
  }

  private static void copy(Path from, Path to) throws IOException {
    for (Path file : walk(from.toRealPath())) {
      if (Files.isRegularFile(file)) {
        Path target = to.resolve(from.toRealPath().relativize(file));
        Files.createDirectories(target.getParent());
        Files.write(target, Files.readAllBytes(file));
      }
    }
  }

  static void delete(Path root) throws IOException {
    for (Path file : walk(root)) {
      Files.delete(file);
    }
  }

  /** Returns all that is under a path, each folder after its contents. */
  private static List<Path> walk(Path root) throws IOException {
    if (!Files.exists(root)) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(root)) {
      return files.sorted(Comparator.reverseOrder()).toList();
    }
  }
}
