package dev.tarn.format.lines;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads lines as ranges of a buffer. Every call that reads may move the line or replace the buffer.
 */
public final class LineReader implements Closeable {
  private final TextFiles files;
  private final FilePart part;
  private final InputStream input;
  private final byte @Nullable [] separator;
  private byte[] buffer = new byte[1 << 16];
  private int start;
  private int end;
  private int following;
  private int filled;
  private long discarded;
  private long lineNumber;
  private long linesRead;
  private boolean exhausted;

  LineReader(TextFiles files, FilePart part) {
    this.files = files;
    this.part = part;
    this.input = files.open(part);
    this.separator = files.lineSeparator() == null ? null : Bytes.utf8(files.lineSeparator());
  }

  /** Moves to the next line, and returns whether there is one. */
  public boolean next() {
    start = following;
    end = following;
    lineNumber = linesRead + 1;
    return extend();
  }

  /** Takes all that is left as one line, with its separators, and returns whether there is any. */
  public boolean rest() {
    boolean found = next();
    boolean hasMore = found;
    while (hasMore) {
      hasMore = extend();
    }
    end = following;
    return found;
  }

  /** Moves past some lines. */
  public void skip(long count) {
    long skipped = 0;
    while (skipped < count && next()) {
      skipped++;
    }
  }

  /**
   * Adds the next line to this one, with the separator between, and returns whether there is one.
   */
  public boolean extend() {
    if (following == filled && (!readMore() || following == filled)) {
      return false;
    }
    end = findSeparator(following);
    // A separator may go on past the last byte read, as CR does into CR LF.
    int longest = separator == null ? 2 : separator.length;
    while (end + longest > filled && !exhausted) {
      int searched = Math.max(following, end - longest) - start;
      readMore();
      end = findSeparator(start + searched);
    }
    following = end + separatorLength();
    linesRead++;
    return true;
  }

  /** Reads further past the current line, and returns false if the end had been reached. */
  public boolean readMore() {
    files.execution().checkRunning();
    if (exhausted) {
      return false;
    }
    if (filled == buffer.length) {
      makeRoom();
    }
    try {
      filled += input.readNBytes(buffer, filled, buffer.length - filled);
    } catch (IOException | RuntimeException e) {
      throw files.damaged(part.file(), e);
    }
    exhausted = filled < buffer.length;
    return true;
  }

  public byte[] buffer() {
    return buffer;
  }

  public int start() {
    return start;
  }

  /** Returns where the line ends, which is where its separator starts. */
  public int end() {
    return end;
  }

  /** Returns where the bytes that have been read end. */
  public int filled() {
    return filled;
  }

  public String text() {
    return Bytes.text(buffer, start, end);
  }

  public boolean isBlank() {
    int at = start;
    while (at < end && Bytes.isBlank(buffer[at])) {
      at++;
    }
    return at == end;
  }

  /** Returns whether a line separator starts at this index of the buffer. */
  public boolean isSeparatorAt(int index) {
    return separator == null
        ? buffer[index] == '\n' || buffer[index] == '\r'
        : Bytes.startsWith(buffer, index, filled, separator);
  }

  /** Returns the separator that ends the current line, which is empty at the end of the file. */
  public String ending() {
    return Bytes.text(buffer, end, following);
  }

  public Place place() {
    return new Place(part, lineNumber);
  }

  /** Moves to the end, and returns the number of lines in all. */
  public long count() {
    skip(Long.MAX_VALUE);
    return linesRead;
  }

  long bytesConsumed() {
    return discarded + following;
  }

  @Override
  public void close() {
    try {
      input.close();
    } catch (IOException e) {
      throw files.damaged(part.file(), e);
    }
  }

  private int findSeparator(int from) {
    return separator == null
        ? Bytes.indexOfEither(buffer, from, filled, (byte) '\n', (byte) '\r')
        : Bytes.indexOf(buffer, from, filled, separator);
  }

  private int separatorLength() {
    if (end == filled) {
      return 0;
    } else if (separator != null) {
      return separator.length;
    }
    return buffer[end] == '\r' && end + 1 < filled && buffer[end + 1] == '\n' ? 2 : 1;
  }

  private void makeRoom() {
    int kept = filled - start;
    if (kept > TextFiles.MAX_RECORD_SIZE) {
      throw TextFiles.tooLong("The record at " + place().describe(files));
    }
    int largest = TextFiles.MAX_RECORD_SIZE + (1 << 16);
    byte[] target =
        kept > buffer.length / 2 && buffer.length < largest
            ? new byte[Math.min(buffer.length * 2, largest)]
            : buffer;
    System.arraycopy(buffer, start, target, 0, kept);
    buffer = target;
    discarded += start;
    end -= start;
    following -= start;
    filled = kept;
    start = 0;
  }
}
