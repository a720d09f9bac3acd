package dev.tarn.interop.lake;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/**
 * The local disk with the rename of HDFS, which never replaces a file. Without it, Spark may
 * overwrite a rival's commit.
 */
public final class AtomicFileSystem extends RawLocalFileSystem {
  @Override
  public String getScheme() {
    return "file";
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    if (!to.getName().endsWith(".json")) {
      return super.rename(from, to);
    }
    try {
      Files.createLink(pathToFile(to).toPath(), pathToFile(from).toPath());
    } catch (FileAlreadyExistsException e) {
      return false;
    }
    return delete(from, false);
  }
}
