package dev.tarn.format.avro;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/**
 * Avro's decoder over one block. It lends the block's bytes, and checks a length before anything is
 * allocated for it.
 */
final class Block {
  private final byte[] bytes;
  private final int end;
  private final BinaryDecoder values;

  Block(ByteBuffer content) {
    bytes = content.array();
    end = content.arrayOffset() + content.limit();
    values =
        DecoderFactory.get()
            .binaryDecoder(bytes, end - content.remaining(), content.remaining(), null);
  }

  BinaryDecoder values() {
    return values;
  }

  /** Returns the array that {@link #take} gives places in. */
  byte[] bytes() {
    return bytes;
  }

  /** Passes over some bytes, and returns the place of the first. */
  int take(int count) throws IOException {
    int left = values.inputStream().available();
    if (count < 0 || count > left) {
      throw new IOException("A value runs past the end of its block");
    }
    values.skipFixed(count);
    return end - left;
  }

  byte[] readBytes(int count) throws IOException {
    int first = take(count);
    return Arrays.copyOfRange(bytes, first, first + count);
  }

  String readString() throws IOException {
    int count = values.readInt();
    return new String(bytes, take(count), count, StandardCharsets.UTF_8);
  }

  /** Returns the number of items in the next run of an array or a map, which is 0 at its end. */
  int readItemCount() throws IOException {
    return Math.toIntExact(values.readArrayStart());
  }

  void skip(Schema schema) throws IOException {
    GenericDatumReader.skip(schema, values);
  }
}
