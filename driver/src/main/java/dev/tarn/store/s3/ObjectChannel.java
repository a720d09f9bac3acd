package dev.tarn.store.s3;

import dev.tarn.store.DataFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/** Reads one version of an object. It fetches further ahead for as long as it is read in order. */
final class ObjectChannel implements SeekableByteChannel {
  private static final int LEAST_WINDOW = 32 << 10;
  private static final int MOST_WINDOW = 8 << 20;

  private final Downloads downloads;
  private final DataFile file;
  private byte[] window = new byte[0];
  private long windowStart;
  private long position;
  private boolean isOpen = true;

  ObjectChannel(Downloads downloads, DataFile file) {
    this.downloads = downloads;
    this.file = file;
  }

  @Override
  public synchronized int read(ByteBuffer target) throws IOException {
    if (!isOpen) {
      throw new ClosedChannelException();
    } else if (position >= file.size()) {
      return -1;
    }
    int wanted = target.remaining();
    while (target.hasRemaining() && position < file.size()) {
      if (position < windowStart || position >= windowStart + window.length) {
        moveWindow(target.remaining());
      }
      int offset = (int) (position - windowStart);
      int count = Math.min(target.remaining(), window.length - offset);
      target.put(window, offset, count);
      position += count;
    }
    return wanted - target.remaining();
  }

  /** A read of the last few bytes is the start of reading a footer, so that window reaches back. */
  private void moveWindow(int wanted) throws IOException {
    long ahead = position == windowStart + window.length ? 4L * window.length : 0;
    long length =
        Math.min(
            Math.max(Math.max(wanted, LEAST_WINDOW), ahead),
            Math.max(LEAST_WINDOW, Math.min(MOST_WINDOW, downloads.cache().size() / 8)));
    long start = Math.max(0, Math.min(position, file.size() - LEAST_WINDOW));
    window = downloads.read(file, start, (int) Math.min(length, file.size() - start));
    windowStart = start;
  }

  @Override
  public synchronized long position() {
    return position;
  }

  @Override
  public synchronized SeekableByteChannel position(long newPosition) {
    position = newPosition;
    return this;
  }

  @Override
  public long size() {
    return file.size();
  }

  @Override
  public int write(ByteBuffer source) {
    throw new NonWritableChannelException();
  }

  @Override
  public SeekableByteChannel truncate(long size) {
    throw new NonWritableChannelException();
  }

  @Override
  public synchronized boolean isOpen() {
    return isOpen;
  }

  @Override
  public synchronized void close() {
    isOpen = false;
    window = new byte[0];
  }
}
