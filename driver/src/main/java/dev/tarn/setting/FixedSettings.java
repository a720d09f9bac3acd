package dev.tarn.setting;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;

/** Settings that would change answers or files, and that Tarn implements at only one value. */
final class FixedSettings {
  private static final NavigableMap<String, String> VALUES = KeyTables.load("fixed.properties");

  private FixedSettings() {}

  /** Returns the key as the table spells it, if this is a fixed setting in any letter case. */
  static Optional<String> key(String key) {
    return Optional.ofNullable(VALUES.floorKey(key)).filter(key::equalsIgnoreCase);
  }

  /** Returns the one value of a key, if this is a fixed setting that need not stay unset. */
  static Optional<String> defaultValue(String key) {
    return key(key).map(fixed -> spellings(fixed).get(0)).filter(value -> !value.isEmpty());
  }

  /** Refuses a value that Tarn would have to ignore. */
  static void check(String key, String value) {
    if (spellings(key).stream().noneMatch(value.strip()::equalsIgnoreCase)) {
      throw Condition.NOT_SUPPORTED.error(
          "Tarn does not implement the setting "
              + Quoting.name(key)
              + ", and cannot safely ignore it. Leave it "
              + defaultValue(key).map(only -> "at " + Quoting.string(only)).orElse("unset")
              + ".");
    }
  }

  private static List<String> spellings(String key) {
    return List.of(VALUES.getOrDefault(key, "").split("\\|", -1));
  }
}
