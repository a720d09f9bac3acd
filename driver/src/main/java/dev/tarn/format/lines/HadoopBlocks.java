package dev.tarn.format.lines;

import io.airlift.compress.Decompressor;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Decompresses Hadoop's framing of LZ4 and Snappy: each block gives its plain length, then chunks
 * that give their stored lengths. The codecs' own streams allocate whatever a damaged file claims:
 * 18 bytes of CSV named {@code .lz4} grew the heap to 2.2 GB under aircompressor 2.0's.
 */
final class HadoopBlocks extends InputStream {
  private static final int MAX_BLOCK_SIZE = 32 << 20;

  private final DataInputStream input;
  private final Decompressor decompressor;
  private byte[] block = {};
  private int position;

  HadoopBlocks(InputStream stored, Decompressor decompressor) {
    this.input = new DataInputStream(stored);
    this.decompressor = decompressor;
  }

  @Override
  public int read() throws IOException {
    return hasBytes() ? block[position++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] target, int offset, int wanted) throws IOException {
    if (!hasBytes()) {
      return -1;
    }
    int count = Math.min(wanted, block.length - position);
    System.arraycopy(block, position, target, offset, count);
    position += count;
    return count;
  }

  @Override
  public void close() throws IOException {
    input.close();
  }

  private boolean hasBytes() throws IOException {
    while (position == block.length) {
      int first = input.read();
      if (first < 0) {
        return false;
      }
      block = allocate(first << 24 | input.readUnsignedByte() << 16 | input.readUnsignedShort());
      position = 0;
      for (int filled = 0; filled < block.length; ) {
        byte[] chunk = allocate(input.readInt());
        input.readFully(chunk);
        filled +=
            decompressor.decompress(chunk, 0, chunk.length, block, filled, block.length - filled);
      }
    }
    return true;
  }

  private static byte[] allocate(int length) throws IOException {
    if (length < 0 || length > MAX_BLOCK_SIZE) {
      throw new IOException("A block claims " + length + " bytes");
    }
    return new byte[length];
  }
}
