package dev.tarn.store;

import dev.tarn.api.Condition;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.Locale;

/** A folder for the files of one write, which nothing reads until they are published. */
public final class WorkFolder {
  private static final int KEPT_NAME_LENGTH = 40;

  private final FileTree files;
  private final Location location;
  private final String operationId;
  private int copies;

  public WorkFolder(FileTree files, Location location, String operationId) {
    this.files = files;
    this.location = location;
    this.operationId = operationId;
  }

  public Location location() {
    return location;
  }

  public FileTree files() {
    return files;
  }

  public OutputStream create(Location file) throws IOException {
    return files.disk().create(file);
  }

  /** Opens a file to change it in place. */
  public SeekableByteChannel edit(Location file) throws IOException {
    return files.disk().edit(file);
  }

  /** Returns the name by which native code on this machine reaches a place in this folder. */
  public String nativeName(Location place) {
    return files.disk().nativeName(place);
  }

  /** Returns a file that has been written here. */
  public DataFile dataFile(Location file) {
    return files
        .find(file)
        .map(files::dataFile)
        .orElseThrow(
            () ->
                Condition.STORAGE_FAILURE.error(
                    "The staged file " + file.quoted() + " has gone. Run the statement again."));
  }

  /** Copies a file here, under a new name that ends as its own does, and so keeps its codec. */
  public Location copy(DataFile source) {
    String name = source.name();
    int dropped = Math.max(0, name.codePointCount(0, name.length()) - KEPT_NAME_LENGTH);
    Location copy =
        location.child(
            String.format(
                Locale.ROOT,
                "part-%05d-%s-%s",
                copies++,
                operationId,
                name.substring(name.offsetByCodePoints(0, dropped))));
    files.copy(source, copy);
    return copy;
  }

  /** Removes the folder with all that has been written in it. */
  public void discard() {
    files.deleteTree(location);
  }
}
