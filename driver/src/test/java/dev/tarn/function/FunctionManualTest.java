package dev.tarn.function;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.tarn.function.registry.Functions;
import dev.tarn.testing.Repository;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Derives docs/functions.md from the declarations. The property {@code rewrite} updates it. */
class FunctionManualTest {
  private static final Path MANUAL = Repository.ROOT.resolve("docs/functions.md");
  private static final int LINE_WIDTH = 100;

  /** Names in Spark's list that Tarn reads as syntax or as a table, and not as a function. */
  private static final Set<String> SYNTAX = Set.of("||", "cast", "range");

  private static final String INTRODUCTION =
      """
      # Functions

      Tarn's functions have the names, result types and answers of Apache Spark 4.3.0. Brackets mark
      optional arguments, and `...` an argument that may repeat. `SHOW FUNCTIONS` and
      `DESCRIBE FUNCTION` give the same facts in SQL. Regular expressions have Java's syntax.

      <!-- FunctionManualTest writes this page: ./mvnw test -pl driver -Dtest=FunctionManualTest -Drewrite -->
      """;

  @Test
  void manualListsWhatIsDeclared() throws IOException {
    StringBuilder manual = new StringBuilder(INTRODUCTION);
    for (Family family : Family.values()) {
      manual
          .append("\n## ")
          .append(title(family))
          .append("\n\n| Function | Result |\n| --- | --- |\n");
      Functions.all().stream()
          .filter(function -> function.family() == family)
          .sorted(Comparator.comparing(function -> function.signature().name()))
          .forEach(function -> manual.append(row(function)));
    }
    manual
        .append(
            "\n"
                + "## Spark's functions that Tarn lacks\n\n"
                + "A query that calls one of these is refused.\n\n")
        .append(lacking());

    if (System.getProperty("rewrite") != null) {
      Files.writeString(MANUAL, manual);
    }
    assertThat(MANUAL).content(StandardCharsets.UTF_8).isEqualToNormalizingNewlines(manual);
  }

  @Test
  void everyNamedFunctionIsCalledInAScript() throws IOException {
    Set<String> words = new HashSet<>();
    try (Stream<Path> files = Files.walk(Repository.TEST_RESOURCES)) {
      for (Path script : files.filter(file -> file.toString().endsWith(".slt")).toList()) {
        Collections.addAll(words, Files.readString(script).toLowerCase(Locale.ROOT).split("\\W+"));
      }
    }
    assertThat(Functions.names())
        .filteredOn(name -> name.matches("\\w+") && !words.contains(name))
        .isEmpty();
  }

  private static String title(Family family) {
    return switch (family) {
      case OPERATOR -> "Operators";
      case CONDITIONAL -> "Conditions and NULLs";
      case CONVERSION -> "Conversions";
      case MATH -> "Numbers and bits";
      case DATETIME -> "Dates, timestamps and intervals";
      case STRING -> "Strings and bytes";
      case REGEX -> "Patterns";
      case HASH -> "Hashes and encryption";
      case ARRAY -> "Arrays";
      case MAP -> "Maps";
      case STRUCT -> "Structs";
      case LAMBDA -> "Lambdas";
      case JSON -> "JSON and CSV";
      case VARIANT -> "Variants";
      case XML -> "XML";
      case SKETCH -> "Sketches";
      case GENERATOR -> "Generators";
      case AGGREGATE -> "Aggregates";
      case WINDOW -> "Windows";
      case SYSTEM -> "The connection and the query";
    };
  }

  private static String row(Declaration function) {
    String aliases =
        function.names().stream()
            .skip(1)
            .map(name -> "`" + name + "`")
            .collect(Collectors.joining(", "));
    return Stream.of(
            "`" + function.signature().text() + "`",
            function.description()
                + (function.takesNamedArguments() ? " Takes `name => value`." : "")
                + (aliases.isEmpty() ? "" : " Also " + aliases + "."))
        .map(cell -> cell.replace("|", "\\|"))
        .collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  private static String lacking() throws IOException {
    List<String> names =
        new ArrayList<>(
            Resources.readLines(
                Resources.getResource(FunctionManualTest.class, "spark-functions.txt"),
                StandardCharsets.UTF_8));
    names.removeAll(Functions.names());
    names.removeAll(SYNTAX);
    String list =
        names.stream().map(name -> "`" + name + "`").collect(Collectors.joining(", ", "", "."));
    return list.replaceAll("(.{1," + LINE_WIDTH + "})(?: |$)", "$1\n");
  }
}
