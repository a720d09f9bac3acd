package dev.tarn.setting;

import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;

/** The settings of a connection at one moment. */
public record Settings(Map<String, String> values) {
  public static final Settings DEFAULTS = new Settings(Map.of());

  public Settings {
    values = Map.copyOf(values);
  }

  public String get(Setting setting) {
    return values.getOrDefault(setting.key(), setting.defaultValue());
  }

  public boolean isOn(Setting setting) {
    return Boolean.parseBoolean(get(setting));
  }

  public boolean ansi() {
    return isOn(Setting.ANSI_ENABLED);
  }

  public ZoneId zone() {
    return ZoneId.of(get(Setting.TIME_ZONE), ZoneId.SHORT_IDS);
  }

  /** Returns whether two column or field names mean the same under these settings. */
  public boolean sameName(String left, String right) {
    return isOn(Setting.CASE_SENSITIVE) ? left.equals(right) : left.equalsIgnoreCase(right);
  }

  public Settings with(String key, String value) {
    Map<String, String> changed = new HashMap<>(values);
    changed.put(key, value);
    return new Settings(changed);
  }
}
