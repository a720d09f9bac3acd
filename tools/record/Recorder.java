package dev.tarn.testing.script;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Rewrites scripts with Spark's answers, and prints each outcome that a script did not expect. */
public final class Recorder {
  private static final int LONGEST_MESSAGE = 300;

  private final Spark spark;
  private final Placeholders placeholders;

  /** An entry's first line and the lines below its rule, with the message of any error. */
  private record Outcome(String head, List<String> answer, String message) {}

  private Recorder(Spark spark, Placeholders placeholders) {
    this.spark = spark;
    this.placeholders = placeholders;
  }

  public static void main(String[] scripts) throws IOException {
    Path scratch = Files.createTempDirectory("tarn-record").toRealPath();
    Placeholders folders = new Placeholders(scratch.resolve("warehouse"), scratch.resolve("tmp"));
    try (Spark spark = new Spark(scratch, folders.warehouse())) {
      for (String script : scripts) {
        Files.createDirectories(folders.warehouse());
        Files.createDirectories(folders.tmp());
        new Recorder(spark, folders).rewrite(Path.of(script));
        spark.dropEverything();
        FileEntries.delete(folders.warehouse());
        FileEntries.delete(folders.tmp());
      }
    } finally {
      FileEntries.delete(scratch);
    }
    // Hive leaves threads running.
    System.exit(0);
  }

  private void rewrite(Path script) throws IOException {
    List<String> lines = Files.readAllLines(script);
    List<String> rewritten = new ArrayList<>();
    int next = 0;
    for (ScriptEntry entry : ScriptEntry.parse(script)) {
      int start = entry.line() - 1;
      rewritten.addAll(lines.subList(next, start));
      next = start + (int) lines.stream().skip(start).takeWhile(line -> !line.isEmpty()).count();

      Outcome outcome = run(entry);
      if (!outcome.head().equals(String.join(" ", entry.words()))
          || (!entry.expected().isEmpty() && !entry.expected().equals(outcome.answer()))) {
        System.out.printf("%s:%d changed: %s%n", script, rewritten.size() + 1, outcome.message());
      }
      rewritten.add(outcome.head());
      rewritten.addAll(entry.body());
      if (!outcome.answer().isEmpty()) {
        rewritten.add("----");
        rewritten.addAll(outcome.answer());
      }
    }
    rewritten.addAll(lines.subList(next, lines.size()));
    Files.write(script, rewritten);
  }

  private Outcome run(ScriptEntry entry) throws IOException {
    try {
      List<String> answer = answer(entry);
      // The writer of such an entry chose the lines that matter.
      if (entry.has("contains") && !entry.expected().isEmpty()) {
        answer = entry.expected().stream().filter(answer::contains).toList();
      }
      return new Outcome(
          entry.has("error") ? "statement ok" : String.join(" ", entry.words()),
          answer,
          "succeeded");
    } catch (Spark.Failure failure) {
      String message = placeholders.fold(failure.getMessage()).replaceAll("\\s+", " ");
      List<String> phrases = entry.has("error") ? entry.expected() : List.of();
      return new Outcome(
          errorHead(entry, failure),
          phrases.stream().filter(message::contains).toList(),
          message.substring(0, Math.min(message.length(), LONGEST_MESSAGE)));
    }
  }

  /** Where Spark has no lasting name for an error, the entry keeps the one that Tarn gives it. */
  private static String errorHead(ScriptEntry entry, Spark.Failure failure) {
    String named = failure.conditionAndState();
    return named.isEmpty() && entry.has("error")
        ? String.join(" ", entry.words())
        : "statement error" + named;
  }

  private List<String> answer(ScriptEntry entry) throws IOException, Spark.Failure {
    return switch (entry.words().get(0)) {
      case "file" -> FileEntries.run(entry, placeholders);
      case "query" -> spark.run(placeholders.expand(entry.text())).lines(entry, placeholders);
      case "statement" -> {
        spark.run(placeholders.expand(entry.text()));
        yield List.of();
      }
      case "reconnect" -> {
        spark.reconnect();
        yield List.of();
      }
      default -> throw new IllegalArgumentException("Unknown entry " + entry.words());
    };
  }
}
