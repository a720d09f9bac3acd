package dev.tarn.testing.script;

import dev.tarn.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The script entries that fail in a deployment, named so that edits around them do not matter. */
final class KnownGaps {
  /** Starts a gap whose entry passes in some runs. */
  private static final String VARIES = "? ";

  private static final int CHARACTERS_IN_A_NAME = 100;

  private final Set<String> names = new LinkedHashSet<>();
  private final Set<String> varying = new LinkedHashSet<>();

  KnownGaps(List<String> lists) throws IOException {
    for (String list : lists) {
      for (String line : Files.readAllLines(Repository.TEST_RESOURCES.resolve(list))) {
        if (line.startsWith(VARIES)) {
          varying.add(line.substring(VARIES.length()));
          names.add(line.substring(VARIES.length()));
        } else if (!line.isBlank() && !line.startsWith("#")) {
          names.add(line);
        }
      }
    }
  }

  /** Returns a script's entries in order, each under the name that a list of gaps gives it. */
  static Map<String, ScriptEntry> entriesOf(String script) throws IOException {
    Map<String, ScriptEntry> entries = new LinkedHashMap<>();
    Map<String, Integer> uses = new HashMap<>();
    for (ScriptEntry entry : ScriptEntry.parse(Repository.TEST_RESOURCES.resolve(script))) {
      String start = start(entry);
      int use = uses.merge(start, 1, Integer::sum);
      entries.put(script + (use == 1 ? "" : " (" + use + ")") + ": " + start, entry);
    }
    return entries;
  }

  private static String start(ScriptEntry entry) {
    boolean isSql = List.of("statement", "query").contains(entry.words().get(0));
    String text = String.join(" ", isSql ? entry.body() : entry.words()).replaceAll("\\s+", " ");
    int[] characters = text.trim().codePoints().limit(CHARACTERS_IN_A_NAME).toArray();
    return new String(characters, 0, characters.length).trim();
  }

  static String scriptOf(String name) {
    return name.split("[ :]", 2)[0];
  }

  Set<String> names() {
    return names;
  }

  boolean expects(String name, boolean fails) {
    return fails == names.contains(name) || varying.contains(name);
  }
}
