package dev.tarn.testing.differential;

import dev.tarn.testing.script.ScriptEntry;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Runs recorded scripts case by case, and prints and counts how Tarn's outcomes compare. */
final class Comparison {
  enum Verdict {
    SAME_ANSWER,
    SAME_ERROR,
    /** Both fail, with different conditions. */
    OTHER_ERROR,
    /** Both answer, with different values or types. */
    DIFFERENT,
    /** Only Spark answers. */
    REFUSED,
    /** Only Tarn answers. */
    ACCEPTED
  }

  private final Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);
  private final PrintStream report;

  Comparison(PrintStream report) {
    this.report = report;
  }

  Map<Verdict, Integer> counts() {
    return counts;
  }

  /** Moves each pack that Spark failed to a script of single expressions, to be recorded again. */
  static void unpackFailures(Path script) throws IOException {
    String text = Files.readString(script);
    List<String> setup = new ArrayList<>();
    List<String> singles = new ArrayList<>();
    for (ScriptEntry entry : ScriptEntry.parse(script)) {
      String source = String.join(" ", entry.words()) + "\n" + entry.text() + "\n";
      if (entry.has("ok")) {
        setup.add(source);
      } else if (entry.has("error") && entry.body().size() > 1) {
        text = text.replace("\n" + source, "");
        Pack.parse(entry.body())
            .separately()
            .forEach(sql -> singles.add("query rowsort\n" + sql + "\n"));
      }
    }
    if (!singles.isEmpty()) {
      Files.writeString(script, text);
      Files.writeString(
          Path.of(script.toString().replace(".slt", "-unpacked.slt")),
          String.join("\n", setup) + "\n" + String.join("\n", singles));
    }
  }

  void check(Path script) throws IOException, SQLException {
    try (Tarn tarn = new Tarn()) {
      for (ScriptEntry entry : ScriptEntry.parse(script)) {
        String place = script.getFileName() + ":" + entry.line();
        if (entry.has("ok")) {
          tarn.prepare(entry.text());
        } else if (entry.body().size() == 1) {
          judge(place, entry.text(), entry, entry.expected(), tarn.ask(entry.text()));
        } else {
          List<String> queries = Pack.parse(entry.body()).separately();
          for (int i = 0; i < queries.size(); i++) {
            judge(
                place,
                queries.get(i),
                entry,
                keyAndColumn(entry.expected(), i + 1),
                tarn.ask(queries.get(i)));
          }
        }
      }
    }
  }

  private static List<String> keyAndColumn(List<String> lines, int column) {
    return lines.stream()
        .map(line -> line.split("\t", -1))
        .map(values -> values[0] + "\t" + values[column])
        .toList();
  }

  private void judge(
      String place, String sql, ScriptEntry entry, List<String> expected, Tarn.Outcome outcome) {
    Verdict verdict = verdict(entry, expected, outcome);
    counts.merge(verdict, 1, Integer::sum);
    if (verdict != Verdict.SAME_ANSWER && verdict != Verdict.SAME_ERROR) {
      report.printf(
          "%s %s%n  %s%n  Spark: %s%n  Tarn:  %s%n",
          verdict,
          place,
          sql,
          entry.has("error")
              ? String.join(" ", entry.words())
              : missingFrom(outcome.lines(), expected),
          outcome.error().orElseGet(() -> missingFrom(expected, outcome.lines())));
    }
  }

  private static Verdict verdict(ScriptEntry entry, List<String> expected, Tarn.Outcome outcome) {
    if (!entry.has("error")) {
      if (outcome.error().isPresent()) {
        return Verdict.REFUSED;
      }
      return expected.equals(outcome.lines()) ? Verdict.SAME_ANSWER : Verdict.DIFFERENT;
    }
    String prefix = "[" + (entry.words().size() > 2 ? entry.words().get(2) : "");
    return outcome
        .error()
        .map(
            error ->
                error.startsWith(prefix) && !error.startsWith("[INTERNAL")
                    ? Verdict.SAME_ERROR
                    : Verdict.OTHER_ERROR)
        .orElse(Verdict.ACCEPTED);
  }

  private static String missingFrom(List<String> others, List<String> lines) {
    List<String> missing = new ArrayList<>(lines);
    others.forEach(missing::remove);
    return String.join(" | ", missing.subList(0, Math.min(missing.size(), 4)));
  }
}
