package dev.tarn.function.hash;

import static dev.tarn.api.SimpleType.BIGINT;
import static dev.tarn.api.SimpleType.BINARY;
import static dev.tarn.api.SimpleType.BOOLEAN;
import static dev.tarn.api.SimpleType.DOUBLE;
import static dev.tarn.api.SimpleType.FLOAT;
import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.api.SimpleType.STRING;

import dev.tarn.api.ArrayType;
import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.NanoTimestampType;
import dev.tarn.function.Call;
import dev.tarn.function.Coercion;
import dev.tarn.function.Declarations;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jpountz.xxhash.XXHash64;
import net.jpountz.xxhash.XXHashFactory;
import org.jspecify.annotations.Nullable;

/** Spark's hashes of values of any type. Each value's hash is the seed of the next. */
public final class RowHashes {
  private static final long SEED = 42;

  /** A decimal with at most this many digits is hashed as a long. */
  private static final int MOST_DIGITS_IN_LONG = 18;

  private interface Hasher {
    long hash(byte[] bytes, long seed);
  }

  private RowHashes() {}

  public static void declare(Declarations functions) {
    functions.scalar(
        "hash(expr...)",
        "Spark's 32-bit Murmur3 hash of the values.",
        call -> {
          List<DataType> types = hashableTypes(call);
          return call.returns(INT)
              .acceptingNull()
              .java(arguments -> (int) hashAll(RowHashes::murmur3, types, arguments::get, SEED));
        });
    functions.scalar(
        "xxhash64(expr...)",
        "Spark's 64-bit xxHash of the values.",
        call -> {
          List<DataType> types = hashableTypes(call);
          XXHash64 xxHash = XXHashFactory.safeInstance().hash64();
          return call.returns(BIGINT)
              .acceptingNull()
              .java(
                  arguments ->
                      hashAll(
                          (bytes, seed) -> xxHash.hash(bytes, 0, bytes.length, seed),
                          types,
                          arguments::get,
                          SEED));
        });
  }

  private static List<DataType> hashableTypes(Call call) {
    for (int i = 0; i < call.size(); i++) {
      if (call.type(i)
          .contains(part -> !Coercion.isOrderable(part) || part instanceof NanoTimestampType)) {
        throw call.mismatch(
            i, "free of maps, variants, calendar intervals and nanosecond timestamps");
      }
    }
    return IntStream.range(0, call.size()).mapToObj(call::type).toList();
  }

  private static long hashAll(
      Hasher hasher, List<DataType> types, IntFunction<@Nullable Object> values, long seed) {
    long hash = seed;
    for (int i = 0; i < types.size(); i++) {
      Object value = values.apply(i);
      DataType type = types.get(i);
      if (value instanceof List<?> parts) {
        hash =
            hashAll(
                hasher,
                type instanceof ArrayType array
                    ? Collections.nCopies(parts.size(), array.elementType())
                    : type.children(),
                parts::get,
                hash);
      } else if (value != null) {
        hash = hasher.hash(bytes(value, type), hash);
      }
    }
    return hash;
  }

  private static byte[] bytes(Object value, DataType type) {
    return switch (type.kind()) {
      case STRING -> ((String) value).getBytes(StandardCharsets.UTF_8);
      case BINARY -> (byte[]) value;
      case BOOLEAN -> ofInt((Boolean) value ? 1 : 0);
      case FLOAT -> ofInt(Float.floatToIntBits((Float) value + 0.0f));
      case DOUBLE -> ofLong(Double.doubleToLongBits((Double) value + 0.0));
      case DECIMAL ->
          ((DecimalType) type).precision() <= MOST_DIGITS_IN_LONG
              ? ofLong(((BigDecimal) value).unscaledValue().longValue())
              : ((BigDecimal) value).unscaledValue().toByteArray();
      default -> value instanceof Long number ? ofLong(number) : ofInt(((Number) value).intValue());
    };
  }

  private static byte[] ofInt(int value) {
    return ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN).putInt(value).array();
  }

  /** Returns the bytes that are hashed for a number, the lowest first. */
  public static byte[] ofLong(long value) {
    return ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(value).array();
  }

  /** Spark departs from the standard Murmur3: each leftover byte is mixed in as a signed word. */
  public static long murmur3(byte[] bytes, long seed) {
    ByteBuffer input = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int hash = (int) seed;
    while (input.hasRemaining()) {
      int word = input.remaining() >= Integer.BYTES ? input.getInt() : input.get();
      hash =
          Integer.rotateLeft(hash ^ (Integer.rotateLeft(word * 0xcc9e2d51, 15) * 0x1b873593), 13)
                  * 5
              + 0xe6546b64;
    }
    hash ^= bytes.length;
    hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
    hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
    return hash ^ (hash >>> 16);
  }
}
