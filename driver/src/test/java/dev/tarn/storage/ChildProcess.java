package dev.tarn.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts a class of the tests in a JVM of its own. */
final class ChildProcess {
  private ChildProcess() {}

  static Process start(Class<?> main, String root) throws IOException {
    return builder(main, List.of(), root).start();
  }

  static ProcessBuilder builder(Class<?> main, List<String> options, String root)
      throws IOException {
    // A process that is killed cannot remove the native libraries that it unpacked.
    Path temporary = Files.createDirectories(Path.of(root).resolveSibling("child-temporary"));
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + temporary));
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName(), root));
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
  }
}
