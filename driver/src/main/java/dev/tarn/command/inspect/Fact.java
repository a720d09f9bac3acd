package dev.tarn.command.inspect;

import static java.util.stream.Collectors.joining;

import dev.tarn.api.Quoting;
import dev.tarn.catalog.Statistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One line of a detailed description.
 *
 * @param text the value as DESCRIBE prints it
 * @param json the value as AS JSON gives it: a string, a number, a list or a map
 */
record Fact(String label, String text, Object json) {
  static Fact of(String label, String text) {
    return new Fact(label, text, text);
  }

  static Fact ofNames(String label, List<String> names) {
    return new Fact(
        label, names.stream().map(Quoting::name).collect(joining(", ", "[", "]")), names);
  }

  static Fact ofEntries(String label, Map<String, String> entries) {
    return new Fact(
        label,
        entries.entrySet().stream()
            .map(entry -> entry.getKey() + "=" + entry.getValue())
            .collect(joining(", ", "[", "]")),
        entries);
  }

  static Fact ofStatistics(String label, Statistics statistics) {
    Map<String, Long> figures =
        new LinkedHashMap<>(Map.of("size_in_bytes", statistics.sizeInBytes()));
    Long rows = statistics.rowCount();
    if (rows != null) {
      figures.put("num_rows", rows);
    }
    return new Fact(
        label,
        statistics.sizeInBytes() + " bytes" + (rows == null ? "" : ", " + rows + " rows"),
        figures);
  }
}
