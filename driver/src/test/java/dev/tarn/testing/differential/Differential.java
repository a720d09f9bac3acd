package dev.tarn.testing.differential;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.Stream;

/**
 * The steps of a comparison with Spark on generated SQL. {@code tools/record/differential} runs
 * them in order, with Spark's recordings between them.
 */
public final class Differential {
  private Differential() {}

  /**
   * Takes {@code generate FOLDER FIRST_SEED LAST_SEED CASES}, {@code unpack FOLDER} or {@code
   * compare FOLDER}.
   */
  public static void main(String[] arguments) throws IOException, SQLException {
    TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
    Path folder = Files.createDirectories(Path.of(arguments[1]));
    switch (arguments[0]) {
      case "generate" -> {
        for (long seed = Long.parseLong(arguments[2]);
            seed <= Long.parseLong(arguments[3]);
            seed++) {
          Files.writeString(
              folder.resolve("seed-" + seed + ".slt"),
              Generator.script(seed, Integer.parseInt(arguments[4])));
        }
      }
      case "unpack" -> {
        for (Path script : scripts(folder)) {
          Comparison.unpackFailures(script);
        }
      }
      case "compare" -> {
        Comparison comparison = new Comparison(System.out);
        for (Path script : scripts(folder)) {
          comparison.check(script);
        }
        System.out.println(comparison.counts());
      }
      default -> throw new IllegalArgumentException("Unknown step " + arguments[0]);
    }
  }

  private static List<Path> scripts(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".slt")).sorted().toList();
    }
  }
}
