package dev.tarn.format.binary;

import dev.tarn.api.TarnException;
import dev.tarn.format.FormatErrors;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Work in which a format's library reads a file. Such a library meets damage with any exception.
 */
@FunctionalInterface
public interface LibraryCall<T> {
  T run() throws IOException;

  /** Runs the call, and turns its failure into an error that names the file. */
  static <T> T reading(Path file, String format, LibraryCall<T> call) {
    try {
      return call.run();
    } catch (TarnException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw FormatErrors.damaged(file, format, e);
    }
  }
}
