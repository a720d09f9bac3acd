package dev.tarn.setting;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;

/** Spark's settings that would change answers, and that Tarn implements only at their defaults. */
final class FixedSettings {
  private static final Properties DEFAULTS = load();

  private FixedSettings() {}

  /** Returns Spark's default for a key, if this is one of the fixed settings and has one. */
  static Optional<String> defaultValue(String key) {
    return Optional.ofNullable(DEFAULTS.getProperty(key)).filter(value -> !value.isEmpty());
  }

  /** Refuses a value that Tarn would have to ignore. */
  static void check(String key, String value) {
    String only = DEFAULTS.getProperty(key);
    if (only != null && !only.equalsIgnoreCase(value.strip())) {
      throw Condition.NOT_SUPPORTED.error(
          "Tarn does not implement the setting "
              + Quoting.name(key)
              + ", which would change answers. Leave it "
              + (only.isEmpty() ? "unset." : "at " + Quoting.string(only) + "."));
    }
  }

  private static Properties load() {
    try (InputStream in =
        Objects.requireNonNull(FixedSettings.class.getResourceAsStream("fixed.properties"))) {
      Properties defaults = new Properties();
      defaults.load(in);
      return defaults;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
