package dev.tarn.format.csv;

import dev.tarn.format.lines.FilePart;
import dev.tarn.store.DataFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first records of some files, read under one set of options.
 *
 * @param files each file's records
 * @param hasBadQuotes whether a quote was stray or left open
 */
record CsvSample(List<List<Line>> files, boolean hasBadQuotes) {
  private static final int RECORDS_PER_FILE = 1_000;
  private static final int CHARACTERS_PER_FILE = 1 << 20;

  /** A record, and the line on which it starts. */
  record Line(long number, List<@Nullable String> fields) {}

  static CsvSample read(List<DataFile> files, CsvOptions options) {
    List<List<Line>> sample = new ArrayList<>();
    boolean hasBadQuotes = false;
    for (DataFile file : files) {
      List<Line> lines = new ArrayList<>();
      long characters = 0;
      try (CsvRecords records = new CsvRecords(options, FilePart.whole(file))) {
        while (lines.size() < RECORDS_PER_FILE
            && characters < CHARACTERS_PER_FILE
            && records.next()) {
          lines.add(new Line(records.place().line(), records.fields().texts()));
          characters += records.text().length();
          hasBadQuotes |= records.fields().hasBadQuote();
        }
      }
      if (!lines.isEmpty()) {
        sample.add(lines);
      }
    }
    return new CsvSample(sample, hasBadQuotes);
  }

  Stream<Line> lines() {
    return files.stream().flatMap(List::stream);
  }

  /** Returns the number of fields that most records have, or 1 if there is no such number. */
  int usualWidth() {
    long total = lines().count();
    return lines()
        .collect(Collectors.groupingBy(line -> line.fields().size(), Collectors.counting()))
        .entrySet()
        .stream()
        .filter(width -> width.getValue() * 2 > total)
        .mapToInt(Map.Entry::getKey)
        .findFirst()
        .orElse(1);
  }

  /** Returns whether all records have the same number of fields, and more than one. */
  boolean isTable() {
    int width = usualWidth();
    return width > 1 && !hasBadQuotes && lines().allMatch(line -> line.fields().size() == width);
  }
}
