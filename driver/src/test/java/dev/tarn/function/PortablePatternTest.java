package dev.tarn.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Quoting;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The patterns that DuckDB runs must give what Java gives, which a pattern in a column shows. */
class PortablePatternTest {
  private static final List<String> ATOMS =
      List.of(
          "a",
          "b",
          "😀",
          "é",
          " ",
          "-",
          "\\.",
          "\\d",
          "\\w",
          "\\s",
          "\\S",
          "\\W",
          "\\D",
          "\\n",
          "\\\\",
          "\\_",
          ".",
          "[ab]",
          "[^a]",
          "[a-é]",
          "[\\s\\d]",
          "[^\\w.-]",
          "[\\]\\\\s]",
          "[\\s-]",
          "[.$]",
          "[:a:]");
  private static final List<String> REPEATS =
      List.of("", "", "", "", "*", "+", "+", "?", "*?", "+?", "??", "{2}", "{0,2}", "{1,}", "++");
  private static final List<String> LETTERS =
      List.of(
          "a", "a", "b", "😀", "é", " ", "-", ".", "1", "_", "\\", "s", "\n", "\r", "\013",
          "\u0085", "\u2028", "\0");
  private static final List<String> CALLS =
      List.of(
          "rlike(s, %s)",
          "regexp_extract(s, %s, 0)",
          "regexp_extract(s, %s, 1)",
          "regexp_replace(s, %s, '<$1|$0>')",
          "split(s, %s)");

  private final Random random = new Random(1);

  @Test
  void constantPatternsMatchAsJavaDoes(@TempDir Path warehouse) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:tarn:" + warehouse);
        Statement statement = connection.createStatement()) {
      statement.execute(
          Stream.generate(this::text)
              .limit(150)
              .map(text -> "(" + Quoting.string(text) + ")")
              .collect(
                  Collectors.joining(
                      ", ",
                      "CREATE TABLE t USING parquet AS SELECT s, '' AS nothing FROM VALUES ",
                      " AS v (s)")));
      for (int i = 0; i < Integer.getInteger("patterns", 60); i++) {
        String pattern =
            Quoting.string(sequence(1) + "(" + alternatives(1) + ")" + pick(List.of("", "?", "$")));
        String same =
            CALLS.stream()
                .map(
                    call ->
                        call.formatted(pattern) + " <=> " + call.formatted(pattern + " || nothing"))
                .collect(Collectors.joining(", "));
        try (ResultSet different =
            statement.executeQuery(
                "SELECT hex(s), array("
                    + same
                    + ") FROM t WHERE array_contains(array("
                    + same
                    + "), false)")) {
          assertThat(different.next() ? different.getString(1) + different.getString(2) : "")
              .as(pattern)
              .isEmpty();
        }
      }
    }
  }

  private String text() {
    return Stream.generate(() -> pick(LETTERS))
        .limit(random.nextInt(7))
        .collect(Collectors.joining());
  }

  private String alternatives(int depth) {
    return sequence(depth) + (random.nextInt(3) == 0 ? "|" + sequence(depth) : "");
  }

  private String sequence(int depth) {
    StringBuilder sequence = new StringBuilder(random.nextInt(8) == 0 ? "^" : "");
    for (int i = random.nextInt(3); i > 0; i--) {
      sequence.append(
          depth > 0 && random.nextInt(5) == 0
              ? pick(List.of("(", "(?:")) + alternatives(depth - 1) + pick(List.of(")", ")?", ")*"))
              : pick(ATOMS) + pick(REPEATS));
    }
    return sequence.toString();
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
