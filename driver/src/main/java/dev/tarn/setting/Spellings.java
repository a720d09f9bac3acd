package dev.tarn.setting;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the one key that all spellings of a setting stand for. */
final class Spellings {
  private static final Map<String, String> ALIASES = KeyTables.load("aliases.properties");

  /** Spark passes such keys to Hadoop and Hive without the prefix. */
  private static final Pattern FORWARDED =
      Pattern.compile("(?i)^spark\\.(hadoop\\.(?!spark\\.|tarn\\.)|(?=hive\\.))");

  private Spellings() {}

  /** Returns the key of the setting that is meant, or the given key if it names none. */
  static String standard(String key) {
    String bare = withoutForwarding(key);
    String meant = ALIASES.getOrDefault(bare, bare);
    return settingKey(meant)
        .or(() -> FixedSettings.key(meant))
        .or(() -> S3Settings.standardKey(key))
        .orElse(key);
  }

  static String withoutForwarding(String key) {
    return FORWARDED.matcher(key).replaceFirst("");
  }

  private static Optional<String> settingKey(String key) {
    for (Setting setting : Setting.values()) {
      if (setting.key().equalsIgnoreCase(key)) {
        return Optional.of(setting.key());
      }
    }
    return Optional.empty();
  }
}
