package dev.tarn.format.hive;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.format.lines.Bytes;
import dev.tarn.format.lines.FieldParser;
import dev.tarn.value.DateTimeText;
import dev.tarn.value.DateTimes;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Base64;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How LazySimpleSerDe spells single values. Like Spark, it keeps timestamps in the JVM's zone. */
final class HiveScalars {
  private static final Pattern INTEGER = Pattern.compile("([-+]?)(?=.)(\\d*)(\\.\\d*)?");
  private static final String DATE = "(\\d{4})-(0?[1-9]|1[0-2])-(0?[1-9]|[12]\\d|3[01])";
  private static final Pattern DATE_ONLY = Pattern.compile(DATE);
  private static final Pattern TIMESTAMP =
      Pattern.compile(DATE + " (\\d{1,2}):(\\d{1,2}):(\\d{1,2})(?:\\.(\\d{1,9}))?");
  private static final Pattern BASE_64 = Pattern.compile("[A-Za-z0-9+/=_\\s-]*");

  private HiveScalars() {}

  static FieldParser parser(DataType type, Delimiters delimiters) {
    return switch (type.kind()) {
      case STRING -> delimiters::unescape;
      case BOOLEAN -> FieldParser::parseBoolean;
      case TINYINT, SMALLINT, INT, BIGINT -> withoutFraction(FieldParser.integer(type));
      case FLOAT, DOUBLE -> FieldParser.floatingPoint(type);
      case DECIMAL -> FieldParser.decimal((DecimalType) type);
      case BINARY -> HiveScalars::parseBinary;
      case DATE -> HiveScalars::parseDate;
      case TIMESTAMP -> HiveScalars::parseTimestamp;
      default -> text -> null;
    };
  }

  static String print(Object value, DataType type) {
    return switch (type.kind()) {
      case DECIMAL -> ((BigDecimal) value).toPlainString();
      case BINARY -> Base64.getEncoder().encodeToString((byte[]) value);
      case DATE -> checked(DateTimeText.formatDate((Integer) value));
      case TIMESTAMP -> checked(DateTimeText.formatTimestamp((Long) value, ZoneId.systemDefault()));
      default -> value.toString();
    };
  }

  private static String checked(String dateTime) {
    if (!DATE_ONLY.matcher(dateTime).lookingAt()) {
      throw Condition.DATETIME_OVERFLOW.error(
          "Hive text holds only the years 0 to 9999, so not " + dateTime + ". Use another format.");
    }
    return dateTime;
  }

  private static FieldParser withoutFraction(FieldParser integer) {
    return text -> {
      Matcher number = INTEGER.matcher(text);
      return number.matches() ? integer.parse(number.group(1) + "0" + number.group(2)) : null;
    };
  }

  /** Text that is not Base64 stands for its own bytes. */
  private static byte[] parseBinary(String text) {
    if (!BASE_64.matcher(text).matches()) {
      return Bytes.utf8(text);
    }
    String digits = text.replaceAll("(?s)\\s|=.*", "").replace('-', '+').replace('_', '/');
    // A last digit that stands alone holds no whole byte.
    return Base64.getDecoder()
        .decode(digits.length() % 4 == 1 ? digits.substring(0, digits.length() - 1) : digits);
  }

  private static @Nullable Integer parseDate(String text) {
    Matcher parts = DATE_ONLY.matcher(text);
    return parts.matches() ? DateTimes.toDays(date(parts)) : null;
  }

  private static @Nullable Long parseTimestamp(String text) {
    Matcher parts = TIMESTAMP.matcher(text.trim());
    if (!parts.matches()) {
      return null;
    }
    String nanos = (Objects.toString(parts.group(7), "") + "000000000").substring(0, 9);
    LocalDateTime time =
        date(parts)
            .atStartOfDay()
            .plusHours(number(parts, 4))
            .plusMinutes(number(parts, 5))
            .plusSeconds(number(parts, 6))
            .withNano(Integer.parseInt(nanos));
    return DateTimes.toMicros(time, ZoneId.systemDefault());
  }

  /** Hive carries a day past the end of its month into the next. */
  private static LocalDate date(Matcher parts) {
    return LocalDate.of(number(parts, 1), number(parts, 2), 1).plusDays(number(parts, 3) - 1L);
  }

  private static int number(Matcher parts, int group) {
    return Integer.parseInt(parts.group(group));
  }
}
