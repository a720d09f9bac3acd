package dev.tarn.lake.delta;

import com.google.common.base.Utf8;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.value.CastMode;
import dev.tarn.value.Conversions;
import dev.tarn.value.DateTimes;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Partition values as a Delta log spells them. */
final class PartitionText {
  private static final DateTimeFormatter INSTANT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'", Locale.ROOT);

  private PartitionText() {}

  /** Older writers left out a timestamp's zone, which Spark then takes from the session. */
  static @Nullable Object parse(@Nullable String text, DataType type, ZoneId zone) {
    return text == null || text.isEmpty()
        ? null
        : Conversions.converter(SimpleType.STRING, type.erased(), CastMode.ANSI, zone).apply(text);
  }

  static @Nullable String print(@Nullable Object value, ColumnDefinition column) {
    DataType type = column.type().erased();
    if (value == null) {
      return null;
    } else if (type == SimpleType.TIMESTAMP) {
      return INSTANT.format(DateTimes.toLocalDateTime((Long) value));
    } else if (value instanceof byte[] bytes && !Utf8.isWellFormed(bytes)) {
      throw Condition.INVALID_PARTITION_VALUE.error(
          "Delta Lake keeps partition values as text, so "
              + Quoting.name(column.name())
              + " cannot hold bytes that are not UTF-8.");
    }
    return value instanceof BigDecimal number
        ? number.toPlainString()
        : (String)
            Conversions.converter(type, SimpleType.STRING, CastMode.ANSI, ZoneOffset.UTC)
                .apply(value);
  }
}
