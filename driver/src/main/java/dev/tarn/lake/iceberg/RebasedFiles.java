package dev.tarn.lake.iceberg;

import com.google.common.base.CharMatcher;
import dev.tarn.format.FormatErrors;
import dev.tarn.spi.Checkpoint;
import dev.tarn.storage.listing.PathPolicy;
import dev.tarn.store.Location;
import dev.tarn.store.WorkFolder;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.inmemory.InMemoryOutputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/**
 * A table's files for Iceberg. Its metadata has whole paths, so those under the location that it
 * records are looked for where the table is now. New files stay in memory until a commit stages
 * them.
 */
@SuppressWarnings("serial") // Iceberg serialises it only to send it to other machines.
final class RebasedFiles implements FileIO {
  private final Location table;
  private final String recorded;
  private final PathPolicy paths;
  private final Map<String, InMemoryOutputFile> written = new ConcurrentHashMap<>();

  RebasedFiles(Location table, String recorded, PathPolicy paths) {
    this.table = table;
    this.recorded = CharMatcher.is('/').trimTrailingFrom(recorded);
    this.paths = paths;
  }

  Location locate(String path) {
    String prefix = plain(recorded) + "/";
    String plain = plain(path);
    return plain.startsWith(prefix)
        ? table.resolve("./" + plain.substring(prefix.length()))
        : PathPolicy.literal(path, table);
  }

  /** Returns a file that the metadata names, provided that the user may read it. */
  Location checked(String path) {
    Location file = locate(path);
    paths.checkLogged(table, file);
    return file;
  }

  /**
   * Returns the path by which the metadata names a new file. A copy goes on recording its first
   * location.
   */
  String pathOf(Location file) {
    return recorded + "/" + table.relativize(file);
  }

  boolean isAtRecordedLocation() {
    return plain(recorded).equals(plain(table.uri()))
        || plain(recorded).equals(plain(paths.files().real(table).uri()))
        || (table.isLocal()
            && plain(recorded).startsWith("/")
            && paths
                .files()
                .real(Location.local(plain(recorded)))
                .equals(paths.files().real(table)));
  }

  /** Writes the new files into a folder. */
  List<Location> stage(WorkFolder staging) {
    return written.values().stream()
        .map(
            file -> {
              Location staged = staging.location().child(locate(file.location()).name());
              staging.files().writeBytes(staged, file.toByteArray());
              return staged;
            })
        .toList();
  }

  @Override
  public InputFile newInputFile(String path) {
    InMemoryOutputFile own = written.get(path);
    if (own != null) {
      return own.toInputFile();
    }
    Checkpoint.pass();
    Location file = checked(path);
    if (!paths.files().exists(file)) {
      throw FormatErrors.missingFromLog(file);
    }
    return new InMemoryInputFile(path, paths.files().readBytes(file));
  }

  @Override
  public OutputFile newOutputFile(String path) {
    return written.computeIfAbsent(path, location -> new InMemoryOutputFile(location));
  }

  /** Iceberg deletes only what it has written in vain. */
  @Override
  public void deleteFile(String path) {
    written.remove(path);
  }

  /** Returns one spelling for all that name the same place. */
  private static String plain(String path) {
    return path.startsWith("/")
        ? path
        : path.replaceFirst("^(file:(//(localhost)?(?=/))?|\\./)", "")
            .replaceFirst("^s3[an]:", "s3:");
  }
}
