package dev.tarn.api;

/**
 * An exact number.
 *
 * @param precision the number of digits, from 1 to 38
 * @param scale how many of them follow the point
 */
public record DecimalType(int precision, int scale) implements DataType {
  /** The most digits that a decimal can have. */
  public static final int MAX_PRECISION = 38;

  /** Checks that the precision and the scale are possible. */
  public DecimalType {
    if (precision > MAX_PRECISION) {
      throw Condition.DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION.error(
          "A decimal has at most " + MAX_PRECISION + " digits, not " + precision + ".");
    }
    if (precision < 1 || scale < 0 || scale > precision) {
      throw Condition.UNSUPPORTED_DATATYPE.error(
          "DECIMAL(%d,%d) is not a type. The precision must be positive, and the scale from 0 to the precision."
              .formatted(precision, scale));
    }
  }

  @Override
  public Kind kind() {
    return Kind.DECIMAL;
  }

  @Override
  public String simpleString() {
    return "decimal(" + precision + "," + scale + ")";
  }
}
