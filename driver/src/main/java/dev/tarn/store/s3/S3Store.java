package dev.tarn.store.s3;

import com.google.common.collect.RangeSet;
import dev.tarn.store.DataFile;
import dev.tarn.store.Entry;
import dev.tarn.store.Location;
import dev.tarn.store.Marks;
import dev.tarn.store.ObjectStore;
import dev.tarn.store.local.RangeCache;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** A bucket of S3, or of any server that speaks its protocol. */
final class S3Store implements ObjectStore {
  private final Bucket bucket;
  private final Keys keys;
  private final Downloads downloads;
  private final Uploads uploads;

  S3Store(Bucket bucket, RangeCache cache) {
    this.bucket = bucket;
    keys = new Keys(bucket);
    downloads = new Downloads(bucket, cache);
    uploads = new Uploads(bucket, keys, downloads);
  }

  @Override
  public Optional<Entry> find(Location location) throws IOException {
    return keys.find(location);
  }

  @Override
  public boolean isFolder(Location location) throws IOException {
    return keys.isFolder(location);
  }

  @Override
  public List<Entry> list(Location folder) throws IOException {
    return list(folder, "", name -> true);
  }

  @Override
  public List<Entry> list(Location folder, String firstName, Predicate<String> names)
      throws IOException {
    return keys.list(folder, firstName, names);
  }

  @Override
  public Location real(Location location) {
    return location;
  }

  @Override
  public SeekableByteChannel open(Location file) throws IOException {
    return open(
        DataFile.of(
            this,
            find(file)
                .filter(Entry::isFile)
                .orElseThrow(() -> new NoSuchFileException(file.toString()))));
  }

  @Override
  public SeekableByteChannel open(DataFile file) {
    return new ObjectChannel(downloads, file);
  }

  @Override
  public byte[] readAll(Location file) throws IOException {
    return downloads.readAll(file);
  }

  /** Holds the content in memory. Data files are staged on a disk, and go by {@link #upload}. */
  @Override
  public OutputStream create(Location file) {
    return new ByteArrayOutputStream() {
      @Override
      public void close() throws IOException {
        uploads.putIfAbsent(file, () -> new ByteArrayInputStream(buf, 0, count), count);
      }
    };
  }

  @Override
  public void delete(Location location) throws IOException {
    delete(Marks.pending(List.of(location), Set.of(location)));
  }

  @Override
  public void delete(Marks marks) throws IOException {
    new Deletions(bucket).delete(marks);
  }

  @Override
  public boolean hasOwnEndpoint() {
    return bucket.hasOwnEndpoint();
  }

  @Override
  public void createFolder(Location folder) throws IOException {
    uploads.put(Bucket.prefixOf(folder), InputStream::nullInputStream, 0);
  }

  @Override
  public Upload upload(DataFile source, Location target) throws IOException {
    return uploads.start(source, target);
  }

  @Override
  public void abortUploads(Set<Location> targets) throws IOException {
    if (!targets.isEmpty()) {
      uploads.abortAll(targets);
    }
  }

  @Override
  public void publish(DataFile source, Location target) throws IOException {
    uploads.putIfAbsent(target, Uploads.part(source, 0, source.size()), source.size());
  }

  @Override
  public void replace(DataFile source, Location target) throws IOException {
    uploads.put(Bucket.keyOf(target), Uploads.part(source, 0, source.size()), source.size());
  }

  @Override
  public LocalCopy copy(DataFile file, RangeSet<Long> bytes) throws IOException {
    return downloads.copy(file, bytes);
  }

  @Override
  public long cacheSize() {
    return downloads.cache().size();
  }

  @Override
  public Optional<Closeable> reserve(long bytes) {
    return downloads.cache().reserve(bytes);
  }
}
