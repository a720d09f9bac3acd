package dev.tarn.lake.delta;

import dev.tarn.format.FormatErrors;
import dev.tarn.storage.listing.PathPolicy;
import dev.tarn.store.Entry;
import dev.tarn.store.Location;
import io.delta.kernel.engine.FileReadRequest;
import io.delta.kernel.engine.FileSystemClient;
import io.delta.kernel.exceptions.KernelEngineException;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.net.URI;
import java.util.concurrent.TimeUnit;

/**
 * One table's files for Kernel. It knows the table by a fixed name, since it would take parts of a
 * real one for escapes.
 */
record KernelFiles(Location table, PathPolicy paths) implements FileSystemClient {
  static final String ROOT = "tarn:/table";

  /**
   * Returns the file that a log names: by a URI, which is relative unless the file was borrowed
   * from another table.
   */
  Location ofAction(String path) {
    URI uri = URI.create(path);
    return uri.getScheme() == null
        ? table.resolve(uri.getPath())
        : PathPolicy.literal(
            uri.getScheme()
                + ":"
                + (uri.getAuthority() == null ? "" : "//" + uri.getAuthority())
                + uri.getPath(),
            table);
  }

  Entry existing(String path) {
    Location file = locate(path);
    return paths
        .files()
        .find(file)
        .orElseThrow(
            () ->
                file.name().equals(DeltaLog.HINT)
                    ? new KernelEngineException("find the hint", new FileNotFoundException(path))
                    : FormatErrors.missingFromLog(file));
  }

  /** Returns a message of Kernel's with the table's real name. */
  String spelledOut(String message) {
    return message.replace(ROOT + ": ", "").replace(ROOT, table.toString());
  }

  /** Checksum files only repeat the log, so they are not shown. */
  @Override
  public CloseableIterator<FileStatus> listFrom(String path) {
    Location first = locate(path);
    String folder = path.substring(0, path.lastIndexOf('/') + 1);
    return Utils.toCloseableIterator(
        paths
            .files()
            .list(
                first.parent(),
                first.name(),
                name -> Character.isDigit(name.charAt(0)) && !name.endsWith(".crc"))
            .stream()
            .map(entry -> status(folder + entry.name(), entry))
            .iterator());
  }

  @Override
  public String resolvePath(String path) {
    return path;
  }

  @Override
  public CloseableIterator<ByteArrayInputStream> readFiles(
      CloseableIterator<FileReadRequest> requests) {
    return requests.map(
        request ->
            new ByteArrayInputStream(
                paths
                    .files()
                    .readBytes(
                        existing(request.getPath()).location(),
                        request.getStartOffset(),
                        request.getReadLength())));
  }

  @Override
  public FileStatus getFileStatus(String path) {
    return status(path, existing(path));
  }

  @Override
  public boolean mkdirs(String path) {
    throw KernelEngine.notOffered();
  }

  @Override
  public boolean delete(String path) {
    throw KernelEngine.notOffered();
  }

  @Override
  public void copyFileAtomically(String from, String to, boolean overwrite) {
    throw KernelEngine.notOffered();
  }

  private Location locate(String path) {
    Location file =
        path.startsWith(ROOT + "/")
            ? table.resolve(path.substring(ROOT.length() + 1))
            : PathPolicy.literal(path, table);
    paths.checkLogged(table, file);
    return file;
  }

  private static FileStatus status(String path, Entry entry) {
    return FileStatus.of(path, entry.size(), TimeUnit.NANOSECONDS.toMillis(entry.modifiedNanos()));
  }
}
