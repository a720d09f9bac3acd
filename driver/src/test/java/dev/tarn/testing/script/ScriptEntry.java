package dev.tarn.testing.script;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One entry of a script, in the format that src-test-resources/README.md describes.
 *
 * @param line the line of its first word
 * @param words the words of that line
 * @param body the lines up to the rule of four dashes
 * @param expected the lines below the rule
 */
public record ScriptEntry(int line, List<String> words, List<String> body, List<String> expected) {
  public static List<ScriptEntry> parse(Path script) throws IOException {
    List<String> lines = Files.readAllLines(script);
    List<ScriptEntry> entries = new ArrayList<>();
    for (int start = 0; start < lines.size(); start++) {
      if (lines.get(start).isEmpty() || lines.get(start).startsWith("#")) {
        continue;
      }
      List<String> rest =
          lines.subList(start + 1, lines.size()).stream()
              .takeWhile(line -> !line.isEmpty())
              .toList();
      int rule = rest.indexOf("----");
      entries.add(
          new ScriptEntry(
              start + 1,
              List.of(lines.get(start).trim().split(" +")),
              rule < 0 ? rest : rest.subList(0, rule),
              rule < 0 ? List.of() : rest.subList(rule + 1, rest.size())));
      start += rest.size();
    }
    return entries;
  }

  public boolean has(String flag) {
    return words.contains(flag);
  }

  public String text() {
    return String.join("\n", body);
  }
}
