package dev.tarn;

import dev.tarn.testing.Repository;
import dev.tarn.testing.script.ScriptSuite;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The scripts of UPDATE, DELETE and MERGE, whose tables name no format, in each that can hold them.
 */
class ChangesInOtherFormatsTest {
  private static final Set<String> NESTED = Set.of("delete", "nested");

  /** Avro tables take no defaults and no new columns. */
  private static final Map<String, Set<String>> WITHOUT =
      Map.of(
          "orc",
          Set.of(),
          "json",
          Set.of(),
          "delta",
          Set.of(),
          "iceberg",
          Set.of(),
          "csv",
          NESTED,
          "avro",
          Set.of("added-columns", "defaults"));

  static Stream<Arguments> scripts() {
    return Stream.of(Repository.TEST_RESOURCES.resolve("conformance/changes").toFile().list())
        .sorted()
        .map(file -> file.replace(".slt", ""))
        .flatMap(
            script ->
                new TreeSet<>(WITHOUT.keySet())
                    .stream()
                        .filter(format -> !WITHOUT.get(format).contains(script))
                        .map(format -> Arguments.of(script, format)));
  }

  @ParameterizedTest(name = "{0} in {1}")
  @MethodSource("scripts")
  void passes(String script, String format, @TempDir Path folder) throws Exception {
    ScriptSuite.run(
        "conformance/changes/" + script + ".slt",
        folder,
        List.of("known-gaps.txt"),
        (warehouse, otherFolders) ->
            () ->
                "jdbc:tarn:"
                    + warehouse
                    + "?spark.sql.sources.default="
                    + format
                    + "&spark.sql.session.timeZone=UTC");
  }
}
