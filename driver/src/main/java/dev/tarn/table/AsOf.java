package dev.tarn.table;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.TarnException;
import dev.tarn.setting.Settings;
import dev.tarn.spi.TypedValue;
import dev.tarn.value.CastMode;
import dev.tarn.value.Conversions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A past state of a lake table.
 *
 * @param version a number, a tag or a branch, or null if the time says which
 * @param micros counts only without a version
 */
public record AsOf(@Nullable String version, long micros) {
  /** Reads the options of a view over a lake table's folder, and refuses any others. */
  static Optional<AsOf> inOptions(Map<String, String> options, Settings settings) {
    if (options.size() > 1) {
      throw Condition.INVALID_OPTIONS.error(
          "A view of a lake table takes one option beside `path`: `versionAsOf` or `timestampAsOf`.");
    }
    return options.entrySet().stream()
        .findFirst()
        .map(
            option ->
                switch (option.getKey().toLowerCase(Locale.ROOT)) {
                  case "versionasof" -> new AsOf(option.getValue(), 0);
                  case "timestampasof" ->
                      at(new TypedValue(SimpleType.STRING, option.getValue()), settings);
                  default ->
                      throw Condition.INVALID_OPTIONS.error(
                          "A view of a lake table has no option "
                              + Quoting.name(option.getKey())
                              + ". It takes `versionAsOf` or `timestampAsOf`.");
                });
  }

  public static AsOf at(TypedValue time, Settings settings) {
    Object micros =
        time.type().isDatetime() || time.type() == SimpleType.STRING
            ? Conversions.converter(
                    time.type(), SimpleType.TIMESTAMP, CastMode.LEGACY, settings.zone())
                .apply(time.value())
            : null;
    if (micros == null) {
      throw Condition.INVALID_TIME_TRAVEL_TIMESTAMP_EXPR.error(
          "TIMESTAMP AS OF needs a time such as '2024-01-31 12:00:00', and not "
              + time.value()
              + ".");
    }
    return new AsOf(null, (Long) micros);
  }

  public static TarnException unsupported(List<String> name) {
    return Condition.UNSUPPORTED_FEATURE.error(
        "Only Delta Lake and Iceberg tables keep past versions, and "
            + Quoting.name(name)
            + " is neither.");
  }
}
