package dev.tarn.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Starts a class of the tests in a JVM of its own. */
final class ChildProcess {
  private ChildProcess() {}

  static Process start(Class<?> main, String root) throws IOException {
    // A process that is killed cannot remove the native libraries that it unpacked.
    Path temporary = Files.createDirectories(Path.of(root).resolveSibling("child-temporary"));
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Djava.io.tmpdir=" + temporary,
            "-cp",
            System.getProperty("java.class.path"),
            main.getName(),
            root)
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }
}
