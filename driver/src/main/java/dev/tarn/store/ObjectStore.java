package dev.tarn.store;

import com.google.common.collect.RangeSet;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/**
 * One bucket. It has no renames, and a folder is there if a key starts with its name, or if it has
 * a marker.
 */
public interface ObjectStore extends FileStore {
  /** An object that has been sent, and that nobody sees until it is completed. */
  interface Upload {
    /** Fails if the upload has been aborted. */
    void complete() throws IOException;
  }

  /** A local file as long as an object, with some of its bytes. It stays until it is closed. */
  interface LocalCopy extends Closeable {
    String nativeName();
  }

  /** Returns whether the bucket is at an endpoint that the user has named, and not at Amazon's. */
  boolean hasOwnEndpoint();

  /** Puts a marker, which keeps an empty folder in being. */
  void createFolder(Location folder) throws IOException;

  Upload upload(DataFile source, Location target) throws IOException;

  /** Aborts whatever uploads to these keys are open. */
  void abortUploads(Set<Location> targets) throws IOException;

  /**
   * Puts an object in one step that only one of any rivals can take.
   *
   * @throws FileAlreadyExistsException if the key holds something else
   */
  void publish(DataFile source, Location target) throws IOException;

  /** Puts an object in place of any that is there. */
  void replace(DataFile source, Location target) throws IOException;

  /** Deletes the marked objects and folder markers, which must all be in this bucket. */
  void delete(Marks marks) throws IOException;

  /** Fetches those of the ranges that are not cached. */
  LocalCopy copy(DataFile file, RangeSet<Long> bytes) throws IOException;

  /** Returns how many bytes the cache holds at most. */
  long cacheSize();

  /** Sets room in the cache aside for copies that must be there all at once, if it has enough. */
  Optional<Closeable> reserve(long bytes);
}
