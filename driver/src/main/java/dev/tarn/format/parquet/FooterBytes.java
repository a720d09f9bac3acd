package dev.tarn.format.parquet;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/** The end of a Parquet file: its footer, then the footer's length, then four magic bytes. */
final class FooterBytes {
  private static final int MAGIC = 0x31524150; // "PAR1"
  private static final int TRAILER_SIZE = 8;

  private final SeekableByteChannel channel;
  private final int length;
  private final long start;

  FooterBytes(SeekableByteChannel channel) throws IOException {
    this.channel = channel;
    long end = channel.size() - TRAILER_SIZE;
    ByteBuffer trailer = bytesAt(Math.max(end, 0), TRAILER_SIZE);
    length = trailer.getInt(0);
    start = end - length;
    if (trailer.getInt(Integer.BYTES) != MAGIC || length <= 0 || start < Integer.BYTES) {
      throw new IOException("The file does not end with a Parquet footer");
    }
  }

  FileMetaData read(boolean skipRowGroups) throws IOException {
    return Util.readFileMetaData(
        new ByteArrayInputStream(bytesAt(start, length).array()), skipRowGroups);
  }

  void replace(FileMetaData footer) throws IOException {
    channel.truncate(start).position(start);
    write(footer, Channels.newOutputStream(channel));
  }

  static void write(FileMetaData footer, OutputStream out) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Util.writeFileMetaData(footer, bytes);
    out.write(
        buffer(bytes.size() + TRAILER_SIZE)
            .put(bytes.toByteArray())
            .putInt(bytes.size())
            .putInt(MAGIC)
            .array());
  }

  /** Returns all the pages of a column chunk, as they are stored. */
  byte[] chunk(ColumnMetaData chunk) throws IOException {
    return bytesAt(startOf(chunk), Math.toIntExact(chunk.getTotal_compressed_size())).array();
  }

  static long startOf(ColumnMetaData chunk) {
    return chunk.getDictionary_page_offset() > 0
        ? Math.min(chunk.getDictionary_page_offset(), chunk.getData_page_offset())
        : chunk.getData_page_offset();
  }

  private ByteBuffer bytesAt(long position, int count) throws IOException {
    ByteBuffer bytes = buffer(count);
    channel.position(position);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes) < 0) {
        throw new EOFException();
      }
    }
    return bytes;
  }

  private static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }
}
