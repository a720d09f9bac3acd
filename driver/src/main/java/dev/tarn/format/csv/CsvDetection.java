package dev.tarn.format.csv;

import dev.tarn.api.Condition;
import dev.tarn.api.StructType;
import dev.tarn.format.FileColumn;
import dev.tarn.format.FormatContext;
import dev.tarn.format.lines.BadRecords;
import dev.tarn.format.lines.Detection;
import dev.tarn.format.lines.FilePart;
import dev.tarn.format.lines.LineReader;
import dev.tarn.store.DataFile;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Looks at a sample of a new table's files. It sets an option that the user left out if the whole
 * sample calls for it, and leaves the doubts to {@link CsvAdvice}. The detector of univocity 2.9
 * never doubts: it chose the wrong separator for 5 of 21 small files, such as those with decimal
 * commas.
 */
final class CsvDetection {
  private static final List<String> SEPARATORS = List.of(";", "\t", "|");

  private final List<DataFile> files;
  private final StructType declared;
  private final FormatContext context;
  private final Map<String, String> detected = new LinkedHashMap<>();

  CsvDetection(List<DataFile> files, StructType declared, FormatContext context) {
    this.files = Detection.sample(files, CsvOptions.ofFiles(context).files);
    this.declared = declared;
    this.context = context;
  }

  Map<String, String> detect() {
    detected.putAll(Detection.encoding(files, options(Map.of()).files));
    if (isUnstated("sep", "delimiter")) {
      detectSeparatorLine();
    }
    if (isUnstated("sep", "delimiter") && declaredWidth() != 1) {
      detectSeparator();
    } else if (!isUnstated("sep", "delimiter") && declaredWidth() != 1) {
      warnOfUnusedSeparator();
    }
    if (isUnstated("escape", "quote")
        && sample(Map.of()).hasBadQuotes()
        && sample(Map.of("escape", "\"")).isTable()) {
      set("escape", "\"", "have backslashes that escape nothing");
    }
    new CsvAdvice(sample(Map.of()), options(Map.of()), context.with(detected)).give(declared);
    return detected;
  }

  /** Spreadsheets name the separator in a first line such as {@code sep=;}. */
  private void detectSeparatorLine() {
    Set<String> firstLines = new HashSet<>();
    for (DataFile file : files) {
      try (LineReader lines = options(Map.of()).files.lines(FilePart.whole(file))) {
        firstLines.add(lines.next() ? lines.text() : "");
      }
    }
    String first = firstLines.size() == 1 ? firstLines.iterator().next() : "";
    if (first.matches("sep=[,;|\t]") && isUnstated("skipLines")) {
      set("sep", first.substring("sep=".length()), "name their separator in the first line");
      set("skipLines", "1", "start with a line that is not a record");
    }
  }

  private void detectSeparator() {
    CsvSample byComma = sample(Map.of());
    if (byComma.isTable() && byComma.usualWidth() == declaredWidth()) {
      return;
    }
    Map<String, CsvSample> others = new LinkedHashMap<>();
    SEPARATORS.forEach(separator -> others.put(separator, sample(Map.of("sep", separator))));
    others.values().removeIf(sample -> sample.usualWidth() == 1);
    List<String> fitting =
        others.keySet().stream()
            .filter(separator -> fits(Objects.requireNonNull(others.get(separator)), byComma))
            .toList();
    if (fitting.size() == 1) {
      set(
          "sep",
          fitting.get(0),
          "separate their fields with " + BadRecords.excerpt(fitting.get(0)));
      return;
    }
    others.forEach(
        (separator, sample) -> {
          if (sample.usualWidth() >= byComma.usualWidth()) {
            context
                .execution()
                .warn(
                    Condition.OPTION_SUGGESTED,
                    "The files are read with commas between fields, but most lines also split at %s. If that is the separator, set the option `sep` to it."
                        .formatted(BadRecords.excerpt(separator)));
          }
        });
  }

  /** A stated separator stays, but one that splits nothing is probably a mistake. */
  private void warnOfUnusedSeparator() {
    if (sample(Map.of()).lines().anyMatch(line -> line.fields().size() > 1)) {
      return;
    }
    Stream.concat(Stream.of(","), SEPARATORS.stream())
        .filter(separator -> sample(Map.of("sep", separator)).isTable())
        .findFirst()
        .ifPresent(
            separator ->
                context
                    .execution()
                    .warn(
                        Condition.OPTION_SUGGESTED,
                        "No line has the separator that the option `sep` names, but every line splits at %s."
                            .formatted(BadRecords.excerpt(separator))));
  }

  private boolean fits(CsvSample candidate, CsvSample byComma) {
    if (candidate.isTable() && candidate.usualWidth() == declaredWidth()) {
      return true;
    }
    // Commas may still be the separator if the first line has as many as most others.
    boolean commasFit =
        byComma.usualWidth() > 1
            && byComma
                .lines()
                .limit(1)
                .allMatch(line -> line.fields().size() == byComma.usualWidth());
    return candidate.isTable() && candidate.lines().count() > 1 && !commasFit;
  }

  private int declaredWidth() {
    return new CsvLayout(FileColumn.of(declared), options(Map.of()).errors).width();
  }

  private CsvSample sample(Map<String, String> trial) {
    Map<String, String> lenient = new HashMap<>(trial);
    // A wrong guess must not trip the limits that the user set for the right one.
    lenient.putAll(
        Map.of(
            "maxCharsPerColumn",
            "-1",
            "maxColumns",
            "1000000",
            "unescapedQuoteHandling",
            "STOP_AT_DELIMITER"));
    return CsvSample.read(files, options(lenient));
  }

  private CsvOptions options(Map<String, String> trial) {
    return CsvOptions.ofFiles(context.with(detected).with(trial));
  }

  private boolean isUnstated(String... keys) {
    return Stream.of(keys).noneMatch(context.with(detected).options()::containsKey);
  }

  private void set(String key, String value, String reason) {
    detected.putAll(Detection.announce(key, value, reason, context.execution()));
  }
}
