package dev.tarn.function.sketch;

import static dev.tarn.function.hash.RowHashes.ofLong;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.api.ArrayType;
import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import dev.tarn.value.Values;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values that theta and tuple sketches count, as the bytes that the library hashes for them.
 */
final class SketchKeys {
  /** A tuple sketch converts any other key to the first of these that it can take. */
  static final List<DataType> TYPES =
      List.of(
          SimpleType.DOUBLE,
          SimpleType.FLOAT,
          SimpleType.INT,
          SimpleType.BIGINT,
          SimpleType.STRING,
          SimpleType.BINARY,
          new ArrayType(SimpleType.INT),
          new ArrayType(SimpleType.BIGINT));

  private SketchKeys() {}

  static byte[] bytes(Object value, DataType type) {
    return switch (type.kind()) {
      case INT, BIGINT -> ofLong(((Number) value).longValue());
      case FLOAT, DOUBLE -> ofLong(Double.doubleToLongBits(((Number) value).doubleValue() + 0.0));
      case STRING -> ((String) value).getBytes(UTF_8);
      case BINARY -> (byte[]) value;
      default ->
          ofArray(
              Values.list(value),
              type.children().get(0) == SimpleType.INT ? Integer.BYTES : Long.BYTES);
    };
  }

  private static byte[] ofArray(List<@Nullable Object> items, int width) {
    ByteBuffer bytes = ByteBuffer.allocate(items.size() * width);
    items.forEach(
        item -> bytes.put(ofLong(item == null ? 0 : ((Number) item).longValue()), 0, width));
    return bytes.array();
  }
}
