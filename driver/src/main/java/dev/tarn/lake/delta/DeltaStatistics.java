package dev.tarn.lake.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.SimpleType;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.format.parquet.FooterFigures;
import dev.tarn.lake.LogChange;
import dev.tarn.storage.partition.Bounds;
import dev.tarn.value.CastMode;
import dev.tarn.value.Conversions;
import dev.tarn.value.DateTimeText;
import dev.tarn.value.DateTimes;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of an added file. Writers cut and round them, so they are read a little wider than
 * they are.
 */
final class DeltaStatistics {
  private static final int PREFIX_LENGTH = 32;
  private static final int DEFAULT_COLUMNS = 32;
  private static final String LAST_LETTER = Character.toString(Character.MAX_CODE_POINT);

  /** What writers append to a greatest string that they have cut. */
  private static final Pattern CUT_MARK = Pattern.compile("[\\x7F\\uFFFD\\x{10FFFF}]+$");

  /** Some writers pass decimals through doubles. */
  private static final BigDecimal DOUBLE_ERROR = new BigDecimal("1e-15");

  private static final DateTimeFormatter MILLIS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS", Locale.ROOT);

  private DeltaStatistics() {}

  static Bounds bounds(String statistics, ColumnDefinition column) {
    try {
      JsonNode json = DeltaJson.parse(statistics);
      JsonNode nulls = json.path("nullCount").path(column.storedName());
      DataType type = column.type().erased();
      return new Bounds(
          least(json.path("minValues").path(column.storedName()), type),
          greatest(json.path("maxValues").path(column.storedName()), type),
          !nulls.isIntegralNumber() || nulls.asLong() != 0,
          !nulls.isIntegralNumber()
              || nulls.asLong() == 0
              || nulls.asLong() != json.path("numRecords").asLong(-1));
    } catch (IllegalArgumentException e) {
      // Statistics are only an aid, and Spark also reads a file whose own are malformed.
      return Bounds.UNKNOWN;
    }
  }

  static String of(LogChange.NewFile file, DeltaRules rules) {
    ObjectNode json = DeltaJson.object().put("numRecords", file.rows());
    ObjectNode least = json.putObject("minValues");
    ObjectNode greatest = json.putObject("maxValues");
    ObjectNode nulls = json.putObject("nullCount");
    for (ColumnDefinition column : indexedColumns(rules)) {
      FooterFigures.Column figures = file.figures().get(column.name());
      if (figures != null) {
        nulls.put(column.storedName(), figures.nulls());
        Object low = printed(figures.least(), column.type(), false);
        Object high = printed(figures.greatest(), column.type(), true);
        if (low != null && high != null) {
          least.set(column.storedName(), DeltaJson.of(low));
          greatest.set(column.storedName(), DeltaJson.of(high));
        }
      }
    }
    return json.toString();
  }

  /** A clustered table must have statistics of its clustering columns, wherever they are. */
  private static List<ColumnDefinition> indexedColumns(DeltaRules rules) {
    List<ColumnDefinition> columns =
        rules.shape().columns().stream()
            .filter(column -> !rules.partitionColumns().contains(column))
            .toList();
    String named = rules.shape().properties().get(DeltaProperties.NAMED_COLUMNS);
    int count =
        Integer.parseInt(
            rules
                .shape()
                .properties()
                .getOrDefault(DeltaProperties.INDEXED_COLUMNS, String.valueOf(DEFAULT_COLUMNS)));
    if (rules.has(DeltaFeatures.CLUSTERING)) {
      return columns;
    } else if (named != null) {
      List<String> names = Splitter.on(',').trimResults(CharMatcher.anyOf(" `")).splitToList(named);
      return columns.stream()
          .filter(column -> names.stream().anyMatch(column.name()::equalsIgnoreCase))
          .toList();
    }
    return count < 0 ? columns : columns.stream().limit(count).toList();
  }

  private static @Nullable Object least(JsonNode json, DataType type) {
    Object value = value(json, type);
    if (value instanceof Double number) {
      // The column may have been FLOAT when the file was written.
      return number.isNaN() ? null : (Object) (double) Math.nextDown(number.floatValue());
    } else if (value instanceof Float number && number.isNaN()) {
      return null;
    }
    return value instanceof BigDecimal number
        ? number.subtract(number.abs().multiply(DOUBLE_ERROR))
        : value;
  }

  /** Some writers leave NaN, the greatest number, out of the statistics. */
  private static @Nullable Object greatest(JsonNode json, DataType type) {
    Object value = type.isFloatingPoint() ? null : value(json, type);
    if (value instanceof String text) {
      return CUT_MARK.matcher(text).replaceFirst("") + LAST_LETTER.repeat(2);
    } else if (value instanceof Long micros && type.isDatetime()) {
      return micros + DateTimes.MICROS_PER_MILLI;
    }
    return value instanceof BigDecimal number
        ? number.add(number.abs().multiply(DOUBLE_ERROR))
        : value;
  }

  private static @Nullable Object value(JsonNode json, DataType type) {
    if (!json.isValueNode()
        || json.isNull()
        || type.isNested()
        || type == SimpleType.BINARY
        || type == SimpleType.VOID) {
      return null;
    } else if (type instanceof DecimalType) {
      return new BigDecimal(json.asText());
    } else if (type == SimpleType.TIMESTAMP && !hasExactZone(json.asText())) {
      return null;
    }
    return Conversions.converter(SimpleType.STRING, type, CastMode.TRY, ZoneOffset.UTC)
        .apply(json.asText());
  }

  /** Spark leaves out the seconds of an offset, which zones had until 1972. */
  private static boolean hasExactZone(String time) {
    return time.endsWith("Z") || (DateTimeText.hasZone(time) && time.compareTo("1973") > 0);
  }

  private static @Nullable Object printed(
      @Nullable Object value, DataType type, boolean isGreatest) {
    if (value instanceof String text && text.codePointCount(0, text.length()) > PREFIX_LENGTH) {
      int end = text.offsetByCodePoints(0, PREFIX_LENGTH);
      return !isGreatest
          ? text.substring(0, end)
          : text.startsWith(LAST_LETTER, end) ? null : text.substring(0, end) + LAST_LETTER;
    } else if (value != null && type.isDatetime()) {
      LocalDateTime time =
          value instanceof Integer days
              ? DateTimes.toLocalDate(days).atStartOfDay()
              : DateTimes.toLocalDateTime((Long) value).plusNanos(isGreatest ? 999_000 : 0);
      return time.getYear() < 1 || time.getYear() > 9999
          ? null
          : type == SimpleType.DATE
              ? time.toLocalDate().toString()
              : MILLIS.format(time) + (type == SimpleType.TIMESTAMP ? "Z" : "");
    }
    return value instanceof Boolean
            || (value instanceof Number number
                && type.isFloatingPoint()
                && !Double.isFinite(number.doubleValue()))
        ? null
        : value;
  }
}
