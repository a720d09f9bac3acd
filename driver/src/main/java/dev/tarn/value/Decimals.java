package dev.tarn.value;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.TarnException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Fits numbers into decimal types. */
public final class Decimals {
  private Decimals() {}

  /** Rounds half up to the type's scale, and returns null if the result has too many digits. */
  public static @Nullable BigDecimal fit(BigDecimal value, DecimalType type) {
    // Checked first, because rescaling a number such as 1e-999999999 would not end.
    long wholeDigits = (long) value.precision() - value.scale();
    if (value.signum() == 0 || wholeDigits < -type.scale()) {
      return BigDecimal.valueOf(0, type.scale());
    } else if (wholeDigits > type.precision() - type.scale()) {
      return null;
    }
    BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
    return rounded.precision() > type.precision() ? null : rounded;
  }

  /** Returns the error for a number that {@link #fit} refuses. */
  public static TarnException outOfRange(BigDecimal value, DecimalType type) {
    return Condition.NUMERIC_VALUE_OUT_OF_RANGE.error(
        value + " does not fit " + type.sql() + ". Use a type with more digits.");
  }

  /** Returns the narrowest decimal type that holds every value of an integral or decimal type. */
  public static DecimalType typeOf(DataType exact) {
    return switch (exact.kind()) {
      case TINYINT -> new DecimalType(3, 0);
      case SMALLINT -> new DecimalType(5, 0);
      case INT -> new DecimalType(10, 0);
      case BIGINT -> new DecimalType(20, 0);
      default -> (DecimalType) exact;
    };
  }
}
