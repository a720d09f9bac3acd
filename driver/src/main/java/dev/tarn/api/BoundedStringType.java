package dev.tarn.api;

/**
 * CHAR or VARCHAR: a string column that refuses longer values.
 *
 * @param length the most characters that a value may have
 * @param padded whether shorter values are filled with spaces, as in CHAR
 */
public record BoundedStringType(int length, boolean padded) implements DataType {
  /** Returns {@code CHAR(length)}. */
  public static BoundedStringType charOf(int length) {
    return new BoundedStringType(length, true);
  }

  /** Returns {@code VARCHAR(length)}. */
  public static BoundedStringType varcharOf(int length) {
    return new BoundedStringType(length, false);
  }

  @Override
  public Kind kind() {
    return Kind.STRING;
  }

  @Override
  public String simpleString() {
    return (padded ? "char(" : "varchar(") + length + ")";
  }

  @Override
  public DataType erased() {
    return SimpleType.STRING;
  }
}
