package dev.tarn.api;

import java.util.List;

/**
 * Values found by key.
 *
 * @param keyType the type of the keys, which are distinct and never NULL
 * @param valueType the type of the values
 */
public record MapType(DataType keyType, DataType valueType) implements DataType {
  @Override
  public Kind kind() {
    return Kind.MAP;
  }

  @Override
  public String simpleString() {
    return "map<" + keyType.simpleString() + "," + valueType.simpleString() + ">";
  }

  @Override
  public String sql() {
    return "MAP<" + keyType.sql() + ", " + valueType.sql() + ">";
  }

  @Override
  public MapType erased() {
    return new MapType(keyType.erased(), valueType.erased());
  }

  @Override
  public List<DataType> children() {
    return List.of(keyType, valueType);
  }
}
