package dev.tarn.lake.delta;

import com.google.common.collect.Sets;
import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.lake.LibraryErrors;
import dev.tarn.parser.SqlText;
import dev.tarn.setting.Settings;
import io.delta.kernel.internal.TableConfig;
import io.delta.kernel.internal.actions.Protocol;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Checks the table properties that a statement sets or unsets, and parts the configuration from the
 * protocol.
 */
final class DeltaProperties {
  static final String MAPPING = "delta.columnMapping.mode";
  static final String LAST_ID = "delta.columnMapping.maxColumnId";
  static final String WIDENING = "delta.enableTypeWidening";
  static final String COMMIT_TIMES = "delta.enableInCommitTimestamps";
  static final String CONSTRAINT = "delta.constraints.";
  static final String FEATURE = "delta.feature.";
  static final String READER = "delta.minReaderVersion";
  static final String WRITER = "delta.minWriterVersion";
  static final String INDEXED_COLUMNS = "delta.dataSkippingNumIndexedCols";
  static final String NAMED_COLUMNS = "delta.dataSkippingStatsColumns";

  /**
   * Those whose values Kernel checks. Tarn obeys them, or they concern only work that it never
   * does, such as removing old files.
   */
  private static final Set<String> CHECKED =
      Set.of(
          MAPPING,
          WIDENING,
          COMMIT_TIMES,
          INDEXED_COLUMNS,
          NAMED_COLUMNS,
          "delta.appendOnly",
          "delta.checkpointInterval",
          "delta.deletedFileRetentionDuration",
          "delta.enableChangeDataFeed",
          "delta.enableDeletionVectors",
          "delta.enableExpiredLogCleanup",
          "delta.logRetentionDuration");

  private static final Set<String> OTHERS =
      Set.of(
          READER,
          WRITER,
          LAST_ID,
          "delta.autoOptimize.optimizeWrite",
          "delta.autoOptimize.autoCompact");

  private DeltaProperties() {}

  /** Returns the properties as Spark lists them. */
  static Map<String, String> shown(Map<String, String> configuration, Protocol protocol) {
    Map<String, String> shown = new TreeMap<>(configuration);
    shown.put(READER, String.valueOf(protocol.getMinReaderVersion()));
    shown.put(WRITER, String.valueOf(protocol.getMinWriterVersion()));
    protocol.getWriterFeatures().forEach(feature -> shown.put(FEATURE + feature, "supported"));
    return shown;
  }

  /**
   * Returns the wanted properties under their standard keys, or refuses one that has changed.
   *
   * @param isEmpty whether the table starts without rows, as a new one does
   */
  static Map<String, String> checked(
      Map<String, String> before, Map<String, String> wanted, boolean isEmpty) {
    Map<String, String> after = new TreeMap<>();
    wanted.forEach(
        (key, value) -> {
          if (value.equals(before.get(key)) || !key.toLowerCase(Locale.ROOT).startsWith("delta.")) {
            after.putIfAbsent(key, value);
          } else {
            after.put(standardKey(key, value, isEmpty), value);
          }
        });
    for (String key : Sets.difference(before.keySet(), after.keySet())) {
      if (key.startsWith("delta.rowTracking") || key.equals("delta.enableRowTracking")) {
        throw unsupported(key);
      }
    }
    after.computeIfPresent(MAPPING, (key, mode) -> mode.toLowerCase(Locale.ROOT));
    String from = before.getOrDefault(MAPPING, "none");
    String to = after.getOrDefault(MAPPING, "none");
    if (!isEmpty
        && !from.equalsIgnoreCase(to)
        && !(from.equalsIgnoreCase("none") && to.equals("name"))) {
      throw Condition.INVALID_OPERATION.error(
          "The column mapping of a Delta Lake table cannot change from '"
              + from
              + "' to '"
              + to
              + "', since its files are not rewritten.");
    }
    return after;
  }

  static boolean isOfProtocol(String key) {
    return key.equals(READER) || key.equals(WRITER) || key.startsWith(FEATURE);
  }

  static boolean isMapped(Map<String, String> properties) {
    return !properties.getOrDefault(MAPPING, "none").equalsIgnoreCase("none");
  }

  private static String standardKey(String key, String value, boolean isEmpty) {
    if (isEmpty && key.startsWith(CONSTRAINT)) {
      SqlText.expression(value, Settings.DEFAULTS);
      return key;
    } else if (key.startsWith(FEATURE)
        && DeltaFeatures.isWritten(key.substring(FEATURE.length()))
        && value.matches("(?i)supported|enabled")) {
      return key;
    }
    String standard =
        Sets.union(CHECKED, OTHERS).stream()
            .filter(key::equalsIgnoreCase)
            .findFirst()
            .orElseThrow(() -> unsupported(key));
    if (CHECKED.contains(standard)) {
      LibraryErrors.checking(
          () -> TableConfig.validateAndNormalizeDeltaProperties(Map.of(standard, value)));
    }
    if (standard.matches("delta\\.(enable|appendOnly|autoOptimize).*")
        && !value.matches("(?i)true|false")) {
      throw Condition.INVALID_OPERATION.error(
          "The table property " + Quoting.string(key) + " must be 'true' or 'false'.");
    }
    return standard;
  }

  private static TarnException unsupported(String key) {
    return Condition.NOT_SUPPORTED.error(
        "Tarn cannot set or unset the Delta Lake property "
            + Quoting.string(key)
            + ". Check its spelling, or use Spark.");
  }
}
