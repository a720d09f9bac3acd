package dev.tarn.api;

import java.util.List;

/**
 * A list of values, any of which may be NULL.
 *
 * @param elementType the type of the values
 */
public record ArrayType(DataType elementType) implements DataType {
  @Override
  public Kind kind() {
    return Kind.ARRAY;
  }

  @Override
  public String simpleString() {
    return "array<" + elementType.simpleString() + ">";
  }

  @Override
  public String sql() {
    return "ARRAY<" + elementType.sql() + ">";
  }

  @Override
  public ArrayType erased() {
    return new ArrayType(elementType.erased());
  }

  @Override
  public List<DataType> children() {
    return List.of(elementType);
  }
}
