package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.testing.Repository;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The README's examples run as they are written, and print what it says. */
@Timeout(180)
class ReadmeIT {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w+)\\n(.*?)^```$");
  private static final Pattern LINK = Pattern.compile("\\]\\(([^)#:]+)[^)]*\\)");

  @TempDir Path checkout;

  private record Block(String language, String text) {}

  /**
   * The examples make a warehouse in their folder, so they get one that stands for the checkout.
   */
  @BeforeEach
  void linkTheCheckout() throws IOException {
    for (String name : List.of("tarn", "docs")) {
      Files.createSymbolicLink(checkout.resolve(name), Repository.ROOT.resolve(name));
    }
  }

  @Test
  void everyExamplePrintsWhatFollowsIt() throws Exception {
    List<Block> blocks =
        BLOCK
            .matcher(Files.readString(Repository.ROOT.resolve("README.md")))
            .results()
            .map(match -> new Block(match.group(1), match.group(2)))
            .toList();
    assertThat(blocks).extracting(Block::language).contains("sh", "java", "text");
    String output = "";
    for (Block block : blocks) {
      switch (block.language()) {
        case "sh" -> output = run("sh", "-ec", block.text());
        case "java" ->
            output =
                run(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-cp",
                    Repository.ROOT.resolve("driver/target/tarn-jdbc.jar").toString(),
                    Files.writeString(checkout.resolve("Example.java"), block.text()).toString());
        default -> assertThat(output).isEqualTo(block.text());
      }
    }
  }

  @Test
  void theTourCanBeRunAgain() throws Exception {
    String first = run("./tarn", "sql", "-f", "docs/tour.sql");
    assertThat(first).contains("year=2025", "| Stickle Tarn | 2025 |", "[\"sensor\"]");
    assertThat(run("./tarn", "sql", "-f", "docs/tour.sql")).isEqualTo(first);
  }

  @Test
  void everyLinkOfTheManualLeadsToAFile() throws IOException {
    try (Stream<Path> docs = Files.list(Repository.ROOT.resolve("docs"))) {
      for (Path page :
          Stream.concat(
                  Stream.of(Repository.ROOT.resolve("README.md")),
                  docs.filter(file -> file.toString().endsWith(".md")))
              .toList()) {
        LINK.matcher(Files.readString(page))
            .results()
            .forEach(
                link ->
                    assertThat(page.resolveSibling(link.group(1)))
                        .as("a link of %s", page)
                        .exists());
      }
    }
  }

  private String run(String... command) throws Exception {
    Path errors = checkout.resolve("errors.txt");
    Process process =
        new ProcessBuilder(command)
            .directory(checkout.toFile())
            .redirectError(errors.toFile())
            .start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(Files.readString(errors)).isZero();
    return output;
  }
}
