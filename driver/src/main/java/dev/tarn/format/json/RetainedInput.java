package dev.tarn.format.json;

import dev.tarn.format.lines.Bytes;
import dev.tarn.format.lines.FilePart;
import dev.tarn.format.lines.TextFiles;
import dev.tarn.store.DataFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** A file's bytes, of which those of the current record stay at hand after they are read. */
final class RetainedInput extends InputStream implements JsonInput.Source {
  private final DataFile file;
  private final TextFiles files;
  private final InputStream input;
  private byte[] retained = new byte[1 << 14];
  private long firstOffset;
  private long neededOffset;
  private int length;

  RetainedInput(DataFile file, TextFiles files) {
    this.file = file;
    this.files = files;
    this.input = files.open(FilePart.whole(file));
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] target, int offset, int wanted) {
    files.execution().checkRunning();
    try {
      int count = input.read(target, offset, wanted);
      if (count > 0) {
        makeRoom(count);
        System.arraycopy(target, offset, retained, length, count);
        length += count;
      }
      return count;
    } catch (IOException | RuntimeException e) {
      throw files.damaged(file, e);
    }
  }

  @Override
  public String text(long from, long to) {
    return Bytes.text(retained, (int) (from - firstOffset), (int) (to - firstOffset));
  }

  @Override
  public void release(long offset) {
    neededOffset = offset;
  }

  @Override
  public void close() throws IOException {
    input.close();
  }

  private void makeRoom(int count) {
    if (length + count <= retained.length) {
      return;
    }
    int released = (int) (neededOffset - firstOffset);
    length -= released;
    if (length > TextFiles.MAX_RECORD_SIZE) {
      throw TextFiles.tooLong("A record of " + file);
    }
    retained =
        Arrays.copyOfRange(
            retained, released, released + Math.max(retained.length, (length + count) / 2 * 3));
    firstOffset = neededOffset;
  }
}
