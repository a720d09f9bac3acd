package dev.tarn.function;

import static dev.tarn.value.DateTimes.MICROS_PER_DAY;
import static dev.tarn.value.DateTimes.MICROS_PER_HOUR;

import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.IntervalType;
import dev.tarn.api.SimpleType;
import dev.tarn.value.CastMode;
import dev.tarn.value.Conversions;
import dev.tarn.value.DateTimes;
import dev.tarn.value.Intervals;
import dev.tarn.value.MapValue;
import dev.tarn.value.WholeNumbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded values, thick around ties, month ends and the ends of ranges. */
final class RandomValues {
  private static final List<Double> SPECIAL_DOUBLES =
      List.of(
          0.0,
          -0.0,
          Double.NaN,
          Double.POSITIVE_INFINITY,
          Double.NEGATIVE_INFINITY,
          0x1p63,
          -0x1p63,
          0x1p31,
          1e7,
          1e-3);
  private static final List<String> NOISE =
      List.of("", " ", "0", "9", "-", "+", ".", "e", "_", "T", ":", "é", "\n");
  private static final List<DataType> PRINTED_TYPES =
      List.of(
          SimpleType.INT,
          SimpleType.BIGINT,
          SimpleType.DOUBLE,
          new DecimalType(7, 3),
          new DecimalType(38, 20),
          SimpleType.BOOLEAN,
          SimpleType.DATE,
          SimpleType.DATE,
          SimpleType.TIMESTAMP,
          SimpleType.TIMESTAMP);

  private static final List<String> WORDS = List.of("", "a", "a a", "Straße", "İI", "😀a", "%_\\");

  private final Random random;
  private final boolean modest;

  /** Modest values are small numbers and nearby days. */
  RandomValues(long seed, boolean modest) {
    this.modest = modest;
    random = new Random(seed);
  }

  Object nextOrNull(DataType type) {
    return random.nextInt(20) == 0 ? null : next(type);
  }

  private Object next(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> random.nextBoolean();
      case TINYINT, SMALLINT, INT, BIGINT ->
          WholeNumbers.wrap(whole(WholeNumbers.bits(type)), type);
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> {
        long amount = whole(WholeNumbers.bits(type));
        yield WholeNumbers.wrap(amount - amount % Intervals.step((IntervalType) type), type);
      }
      case FLOAT -> (float) real();
      case DOUBLE -> real();
      case DECIMAL -> decimal((DecimalType) type);
      case DATE -> days();
      case TIMESTAMP, TIMESTAMP_NTZ -> days() * MICROS_PER_DAY + timeOfDay();
      case STRING -> random.nextInt(4) == 0 ? pick(NOISE) + pick(WORDS) + pick(NOISE) : text();
      case BINARY -> text().getBytes(StandardCharsets.UTF_8);
      case ARRAY ->
          Stream.generate(() -> nextOrNull(type.children().get(0)))
              .limit(random.nextInt(4))
              .toList();
      case MAP -> {
        List<Object> keys =
            Stream.generate(() -> next(type.children().get(0)))
                .limit(random.nextInt(3))
                .distinct()
                .toList();
        yield new MapValue(
            keys, keys.stream().map(key -> nextOrNull(type.children().get(1))).toList());
      }
      default -> throw new IllegalArgumentException(type.sql());
    };
  }

  private long whole(int wanted) {
    int bits = modest ? Math.min(wanted, 7) : wanted;
    long least = -1L << (bits - 1);
    return random.nextInt(10) == 0
        ? pick(List.of(least, ~least))
        : random.nextLong() >> (Long.SIZE - 1 - random.nextInt(bits));
  }

  private double real() {
    return switch (random.nextInt(8)) {
      case 0 -> pick(SPECIAL_DOUBLES);
      case 1 -> Math.scalb(1.0, random.nextInt(-20, 70));
      case 2, 3 -> random.nextGaussian() * Math.pow(10, random.nextInt(-5, 20));
      default -> BigDecimal.valueOf(whole(40) * 5, random.nextInt(6)).doubleValue();
    };
  }

  private BigDecimal decimal(DecimalType type) {
    BigInteger limit = BigInteger.TEN.pow(random.nextInt(type.precision()) + 1);
    BigInteger digits =
        random.nextInt(8) == 0
            ? limit.subtract(BigInteger.ONE)
            : new BigInteger(128, random).mod(limit);
    return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), type.scale());
  }

  private int days() {
    int year =
        modest
            ? 2024
            : pick(
                List.of(
                    2023,
                    2024,
                    2024,
                    1969,
                    1970,
                    1582,
                    1,
                    0,
                    9999,
                    10_000,
                    random.nextInt(-200_000, 200_000)));
    int offset = random.nextBoolean() ? random.nextInt(-3, 2) : random.nextInt(28);
    return DateTimes.toDays(LocalDate.of(year, random.nextInt(1, 13), 1)) + offset;
  }

  private long timeOfDay() {
    return pick(
        List.of(
            0L,
            MICROS_PER_DAY - 1,
            random.nextLong(24) * MICROS_PER_HOUR,
            random.nextLong(MICROS_PER_DAY)));
  }

  /** Returns the text of some value, often with one character changed. */
  private String text() {
    DataType type = pick(PRINTED_TYPES);
    String text =
        (String)
            Conversions.converter(type, SimpleType.STRING, CastMode.ANSI, ZoneOffset.UTC)
                .apply(next(type));
    int position = random.nextInt(text.length());
    return random.nextBoolean()
        ? text
        : text.substring(0, position) + pick(NOISE) + text.substring(position + random.nextInt(2));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
