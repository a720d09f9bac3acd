package dev.tarn.store;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The few things that Tarn asks of any place that holds files. Any thread may use it. */
public interface FileStore {
  /** Returns what is at a location, if anything is. */
  Optional<Entry> find(Location location) throws IOException;

  /** Returns whether a folder is there. This is cheaper than {@link #find} where it is not. */
  boolean isFolder(Location location) throws IOException;

  /** Returns a folder's entries in the order of their names, or none if it is not a folder. */
  List<Entry> list(Location folder) throws IOException;

  /** Returns those of a folder's entries whose names pass a test, from one name on. */
  default List<Entry> list(Location folder, String firstName, Predicate<String> names)
      throws IOException {
    return list(folder).stream()
        .filter(entry -> entry.name().compareTo(firstName) >= 0 && names.test(entry.name()))
        .toList();
  }

  /** Returns the location with its links resolved, as far as it exists. */
  Location real(Location location) throws IOException;

  /**
   * Opens a file to read any ranges of it. An open file does not keep others from removing it.
   *
   * @throws NoSuchFileException if there is none
   */
  SeekableByteChannel open(Location file) throws IOException;

  /**
   * Opens a file that has been listed. A store that can do so refuses to read any other version.
   */
  default SeekableByteChannel open(DataFile file) throws IOException {
    return open(file.location());
  }

  /** Returns all of a small file. */
  default byte[] readAll(Location file) throws IOException {
    try (InputStream content = Channels.newInputStream(open(file))) {
      return content.readAllBytes();
    }
  }

  /**
   * Starts a new file, which is whole once the stream is closed.
   *
   * @throws FileAlreadyExistsException if the name is taken
   */
  OutputStream create(Location file) throws IOException;

  /** Removes a file, a link or an empty folder, if it is there. */
  void delete(Location location) throws IOException;
}
