package dev.tarn.value;

import dev.tarn.api.DataType;

/** The widths of the types that are held as whole numbers: the integral types and intervals. */
public final class WholeNumbers {
  private WholeNumbers() {}

  public static int bits(DataType type) {
    return switch (type.kind()) {
      case TINYINT -> Byte.SIZE;
      case SMALLINT -> Short.SIZE;
      case INT, YEAR_MONTH_INTERVAL -> Integer.SIZE;
      case BIGINT, DAY_TIME_INTERVAL -> Long.SIZE;
      default -> throw new IllegalArgumentException("Not a whole number: " + type);
    };
  }

  public static long least(DataType type) {
    return -1L << (bits(type) - 1);
  }

  public static boolean fits(long number, DataType type) {
    return number >= least(type) && number <= ~least(type);
  }

  /** Returns the low bits of a number as a value of the type. */
  public static Number wrap(long number, DataType type) {
    return switch (bits(type)) {
      case Byte.SIZE -> (byte) number;
      case Short.SIZE -> (short) number;
      case Integer.SIZE -> (int) number;
      default -> number;
    };
  }

  /** Returns a number as a value of the type, or throws {@link ArithmeticException}. */
  public static Number exact(long number, DataType type) {
    if (!fits(number, type)) {
      throw new ArithmeticException(number + " does not fit " + type.sql());
    }
    return wrap(number, type);
  }
}
