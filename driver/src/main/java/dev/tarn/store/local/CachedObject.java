package dev.tarn.store.local;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SPARSE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import dev.tarn.store.ObjectStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.io.IOUtils;

/**
 * A sparse file with parts of an object at their own offsets, so rows keep their positions. An
 * index beside it lists those parts. Each entry names the sparse file that it speaks of, which has
 * a random name, so no eviction or race can make a hole pass for data.
 */
public final class CachedObject implements ObjectStore.LocalCopy {
  private static final int ENTRY_LONGS = 3;

  private final Path index;
  private final Path link;
  private final long generation;
  private final RangeSet<Long> held = TreeRangeSet.create();

  private record Part(long generation, long start, long end) {}

  CachedObject(Path name, Path link, long length) throws IOException {
    this.link = link;
    index = indexOf(name);
    List<Part> parts = read(index);
    if (!parts.isEmpty() && tryToUse(dataOf(name, parts.get(0).generation))) {
      generation = parts.get(0).generation;
      parts.stream()
          .filter(part -> part.generation == generation)
          .forEach(part -> held.add(Range.closedOpen(part.start, part.end)));
      return;
    }
    generation = ThreadLocalRandom.current().nextLong();
    try (SeekableByteChannel data = Files.newByteChannel(link, CREATE_NEW, WRITE, SPARSE)) {
      data.position(Math.max(0, length - 1)).write(ByteBuffer.allocate(length > 0 ? 1 : 0));
    }
    Files.deleteIfExists(index);
    note(List.of(Range.closedOpen(0L, 0L)));
    Files.createLink(dataOf(name, generation), link);
  }

  @Override
  public String nativeName() {
    return link.toString();
  }

  public RangeSet<Long> missing(RangeSet<Long> wanted) {
    RangeSet<Long> missing = TreeRangeSet.create(wanted);
    missing.removeAll(held);
    return missing;
  }

  public void write(long position, byte[] bytes) throws IOException {
    try (SeekableByteChannel data = Files.newByteChannel(link, WRITE)) {
      Channels.newOutputStream(data.position(position)).write(bytes);
    }
  }

  /** Lists ranges that have been written, once no power failure can turn them back into holes. */
  public void keep(RangeSet<Long> written) throws IOException {
    try (FileChannel data = FileChannel.open(link, WRITE)) {
      data.force(false);
    }
    note(written.asRanges());
  }

  public byte[] read(long position, int length) throws IOException {
    try (SeekableByteChannel data = Files.newByteChannel(link, READ)) {
      return IOUtils.toByteArray(Channels.newInputStream(data.position(position)), length);
    }
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(link);
  }

  static Path indexOf(Path name) {
    return name.resolveSibling(name.getFileName() + ".ranges");
  }

  static long bytesIn(Path index) {
    return read(index).stream().mapToLong(part -> part.end - part.start).sum();
  }

  private boolean tryToUse(Path data) throws IOException {
    try {
      Files.setLastModifiedTime(index, FileTime.from(Instant.now()));
      Files.createLink(link, data);
      return true;
    } catch (NoSuchFileException evicted) {
      return false;
    }
  }

  /** One write appends them all, so the entries of several processes do not mix. */
  private void note(Collection<Range<Long>> ranges) throws IOException {
    ByteBuffer entries = ByteBuffer.allocate(ranges.size() * ENTRY_LONGS * Long.BYTES);
    ranges.forEach(
        range ->
            entries
                .putLong(generation)
                .putLong(range.lowerEndpoint())
                .putLong(range.upperEndpoint()));
    try (SeekableByteChannel channel = Files.newByteChannel(index, CREATE, APPEND)) {
      channel.write(entries.flip());
    }
  }

  /** An index that is missing, or that a full disk has cut short, lists nothing. */
  private static List<Part> read(Path index) {
    try {
      byte[] bytes = Files.readAllBytes(index);
      LongBuffer longs = ByteBuffer.wrap(bytes).asLongBuffer();
      List<Part> parts = new ArrayList<>();
      while (bytes.length % (ENTRY_LONGS * Long.BYTES) == 0 && longs.hasRemaining()) {
        parts.add(new Part(longs.get(), longs.get(), longs.get()));
      }
      return parts;
    } catch (IOException evicted) {
      return List.of();
    }
  }

  private static Path dataOf(Path name, long generation) {
    return name.resolveSibling(name.getFileName() + "." + HexFormat.of().toHexDigits(generation));
  }
}
