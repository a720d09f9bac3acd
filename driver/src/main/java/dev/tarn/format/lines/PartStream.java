package dev.tarn.format.lines;

import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * The stored bytes of one part. It fails, and does not just end, if the file has been cut short
 * since it was listed.
 */
final class PartStream extends ProxyInputStream {
  private long missing;

  PartStream(SeekableByteChannel channel, FilePart part) throws IOException {
    super(
        BoundedInputStream.builder()
            .setInputStream(Channels.newInputStream(channel.position(part.start())))
            .setMaxCount(part.end() - part.start())
            .get());
    missing = Math.min(part.end(), part.file().size()) - part.start();
  }

  @Override
  protected void afterRead(int count) throws IOException {
    if (count >= 0) {
      missing -= count;
    } else if (missing > 0) {
      throw new EOFException("The file is shorter than it was");
    }
  }
}
