package dev.tarn.testing.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tarn.testing.Deployment;
import dev.tarn.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TimeZone;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs every SQL script through JDBC, each on a new warehouse. An entry must fail if and only if a
 * list of gaps names it. The system property {@code scripts} keeps those whose path contains one of
 * its comma-separated texts.
 */
public abstract class ScriptSuite {
  private static final TimeZone JVM_ZONE = TimeZone.getDefault();

  /** Makes the warehouse reachable, with access to these other folders. */
  protected abstract Deployment deploy(Path warehouse, List<Path> otherFolders);

  @BeforeAll
  static void useTheZoneOfTheScripts() {
    TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
  }

  @AfterAll
  static void restoreTheZone() {
    TimeZone.setDefault(JVM_ZONE);
  }

  public static List<String> scripts() throws IOException {
    try (Stream<Path> files = Files.walk(Repository.TEST_RESOURCES)) {
      return files
          .map(file -> Repository.TEST_RESOURCES.relativize(file).toString().replace('\\', '/'))
          .filter(name -> name.endsWith(".slt"))
          .filter(
              name ->
                  Stream.of(System.getProperty("scripts", "").split(",")).anyMatch(name::contains))
          .sorted()
          .toList();
    }
  }

  /** Returns the names of the files that list the entries that fail in this deployment. */
  protected List<String> gapLists() {
    return List.of("known-gaps.txt");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("scripts")
  void passesExceptForItsKnownGaps(String script, @TempDir Path folder) throws Exception {
    run(script, folder, gapLists(), this::deploy);
  }

  /** Runs one script in an empty folder. */
  public static void run(
      String script,
      Path folder,
      List<String> gapLists,
      BiFunction<Path, List<Path>, Deployment> deployer)
      throws IOException, SQLException {
    Path root = folder.toRealPath();
    Placeholders placeholders =
        new Placeholders(
            Files.createDirectory(root.resolve("warehouse")),
            Files.createDirectory(root.resolve("tmp")));
    KnownGaps gaps = new KnownGaps(gapLists);
    List<String> problems = new ArrayList<>();
    try (Deployment deployment =
            deployer.apply(
                placeholders.warehouse(), List.of(placeholders.tmp(), Repository.FIXTURES));
        ScriptSession session =
            new ScriptSession(
                    deployment.url(),
                    new Placeholders(
                        placeholders.warehouse(), placeholders.tmp(), deployment.bucket()))
                .speaking(deployment::adapt)) {
      KnownGaps.entriesOf(script)
          .forEach(
              (name, entry) -> {
                Optional<String> problem = session.check(entry);
                if (!gaps.expects(name, problem.isPresent())) {
                  problems.add(
                      problem
                          .map(
                              text -> "FAIL at line " + entry.line() + " of\n" + name + "\n" + text)
                          .orElse("This passes. Remove it from the list of gaps:\n" + name));
                }
              });
    }
    assertTrue(problems.isEmpty(), () -> "\n" + String.join("\n\n", problems));
  }

  @Test
  void knownGapsNameRealEntries() throws IOException {
    assertThat(new KnownGaps(gapLists()).names())
        .allSatisfy(
            gap -> assertTrue(KnownGaps.entriesOf(KnownGaps.scriptOf(gap)).containsKey(gap), gap));
  }

  @Test
  void everyExpectedErrorNamesItsCondition() throws IOException {
    try (Stream<Path> files = Files.walk(Repository.TEST_RESOURCES)) {
      for (Path script : files.filter(file -> file.toString().endsWith(".slt")).toList()) {
        assertThat(Files.readAllLines(script))
            .as(script.toString())
            .doesNotContain("statement error");
      }
    }
  }
}
