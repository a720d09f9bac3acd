package dev.tarn.setting;

import static java.util.stream.Collectors.joining;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import java.util.regex.Pattern;

/** Decides whether a key that Tarn does not act on may be kept with no effect. */
final class IgnoredSettings {
  /**
   * Any key here may decide an answer, so it must be known to be harmless. Hive's and Hadoop's keys
   * are the other way round: Spark reads only a few, and those are settings or fixed.
   */
  private static final Pattern GUARDED = Pattern.compile("(?i)(spark\\.sql|parquet|orc|avro)\\.");

  private static final Pattern HARMLESS =
      Pattern.compile(
          KeyTables.load("ignored.properties").keySet().stream()
              .map(glob -> glob.replace(".", "\\.").replace("*", ".*"))
              .collect(joining("|")),
          Pattern.CASE_INSENSITIVE);

  private IgnoredSettings() {}

  static void check(String key) {
    String bare = Spellings.withoutForwarding(key);
    if (bare.regionMatches(true, 0, "tarn.", 0, "tarn.".length())) {
      throw Condition.SQL_CONF_NOT_FOUND.error(
          "Tarn has no setting " + Quoting.name(key) + ". SET -v lists those that it has.");
    } else if (GUARDED.matcher(bare).lookingAt() && !HARMLESS.matcher(bare).matches()) {
      throw Condition.SQL_CONF_NOT_FOUND.error(
          "Tarn does not know the setting "
              + Quoting.name(key)
              + ", so it cannot safely ignore it. Check its spelling, or give a key of your own another prefix.");
    }
  }
}
