package dev.tarn.format.avro;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.avro.Schema;

/**
 * Reads Avro's binary encoding from the bytes of one block. Unlike Avro's decoder, it copies
 * nothing, and checks a length against the block before anything is allocated for it.
 */
final class Block {
  private final byte[] bytes;
  private final int end;
  private int position;

  Block(ByteBuffer content) {
    bytes = content.array();
    position = content.arrayOffset() + content.position();
    end = position + content.remaining();
  }

  /** Returns the array that {@link #take} gives places in. */
  byte[] bytes() {
    return bytes;
  }

  boolean isExhausted() {
    return position == end;
  }

  /** Passes over some bytes, and returns the place of the first. */
  int take(int count) throws IOException {
    if (count < 0 || count > end - position) {
      throw new IOException("A value runs past the end of its block");
    }
    position += count;
    return position - count;
  }

  /** Reading past the end is found later, by {@link #take} or {@link #isExhausted}. */
  long readLong() {
    int next = bytes[position++];
    long zigzag = next & 0x7f;
    for (int shift = 7; next < 0; shift += 7) {
      next = bytes[position++];
      zigzag |= (long) (next & 0x7f) << shift;
    }
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  int readInt() {
    return Math.toIntExact(readLong());
  }

  boolean readBoolean() throws IOException {
    return bytes[take(1)] != 0;
  }

  float readFloat() throws IOException {
    return littleEndian(Float.BYTES).getFloat();
  }

  double readDouble() throws IOException {
    return littleEndian(Double.BYTES).getDouble();
  }

  byte[] readBytes(int count) throws IOException {
    return Arrays.copyOfRange(bytes, take(count), position);
  }

  String readString() throws IOException {
    int count = readInt();
    return new String(bytes, take(count), count, StandardCharsets.UTF_8);
  }

  /** Returns the number of items in the next run of an array or a map, which is 0 at its end. */
  int readItemCount() {
    int count = readInt();
    if (count < 0) {
      readLong(); // The run's size in bytes.
    }
    return Math.absExact(count);
  }

  void skip(Schema schema) throws IOException {
    switch (schema.getType()) {
      case NULL -> {}
      case BOOLEAN, INT, LONG, ENUM -> readLong();
      case FLOAT -> take(Float.BYTES);
      case DOUBLE -> take(Double.BYTES);
      case FIXED -> take(schema.getFixedSize());
      case STRING, BYTES -> take(readInt());
      case UNION -> skip(schema.getTypes().get(readInt()));
      case ARRAY -> skipItems(false, schema.getElementType());
      case MAP -> skipItems(true, schema.getValueType());
      case RECORD -> {
        for (Schema.Field field : schema.getFields()) {
          skip(field.schema());
        }
      }
    }
  }

  private void skipItems(boolean keyed, Schema item) throws IOException {
    for (int count = readItemCount(); count > 0; count = readItemCount()) {
      for (int i = 0; i < count; i++) {
        take(keyed ? readInt() : 0);
        skip(item);
      }
    }
  }

  private ByteBuffer littleEndian(int count) throws IOException {
    return ByteBuffer.wrap(bytes, take(count), count).order(ByteOrder.LITTLE_ENDIAN);
  }
}
