package dev.tarn.format.binary;

import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.format.FormatErrors;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import dev.tarn.store.Location;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;

/** Finds a column or a struct's field among the names that a file has. */
public final class StoredNames {
  private static final int TWINS = -1;

  private final Map<String, Integer> indexes;

  public StoredNames(List<String> names, Settings settings) {
    indexes =
        settings.isOn(Setting.CASE_SENSITIVE)
            ? new HashMap<>()
            : new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (int i = 0; i < names.size(); i++) {
      indexes.merge(names.get(i), i, (first, second) -> TWINS);
    }
  }

  /** Returns the place of the one field with this name, or nothing if there are none or several. */
  public OptionalInt find(String name) {
    int index = indexes.getOrDefault(name, TWINS);
    return index == TWINS ? OptionalInt.empty() : OptionalInt.of(index);
  }

  public boolean isAmbiguous(String name) {
    return indexes.getOrDefault(name, 0) == TWINS;
  }

  /** Like {@link #find}, but refuses the file if several fields have the name. */
  public OptionalInt findUnique(String name, Location file) {
    if (isAmbiguous(name)) {
      throw ambiguous(file, name);
    }
    return find(name);
  }

  public static TarnException ambiguous(Location file, String name) {
    return FormatErrors.unreadable(
        file,
        "Several of its columns match %s. If their names differ by case, set %s to true."
            .formatted(Quoting.name(name), Setting.CASE_SENSITIVE.key()));
  }
}
