package dev.tarn.setting;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;

/** Reads the tables of keys that lie beside this class. */
final class KeyTables {
  private KeyTables() {}

  /** Returns a table's entries, to be looked up in any letter case. */
  static NavigableMap<String, String> load(String name) {
    Properties entries = new Properties();
    try (InputStream in = Objects.requireNonNull(KeyTables.class.getResourceAsStream(name))) {
      entries.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    NavigableMap<String, String> table = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    entries.forEach((key, value) -> table.put((String) key, (String) value));
    return Collections.unmodifiableNavigableMap(table);
  }
}
