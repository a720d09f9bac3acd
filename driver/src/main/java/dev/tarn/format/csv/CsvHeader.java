package dev.tarn.format.csv;

import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.format.FormatErrors;
import dev.tarn.format.lines.FilePart;
import dev.tarn.store.DataFile;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds columns in a header that has them in another order than the table. */
final class CsvHeader {
  /** The field of a column that the header lacks. */
  static final int ABSENT = Integer.MAX_VALUE;

  private final List<String> names;
  private final CsvOptions options;
  private final DataFile file;

  CsvHeader(List<@Nullable String> fields, CsvOptions options, DataFile file) {
    this.names = fields.stream().map(field -> Objects.toString(field, "").strip()).toList();
    this.options = options;
    this.file = file;
  }

  static Optional<CsvHeader> read(DataFile file, CsvOptions options) {
    try (CsvRecords records = new CsvRecords(options, FilePart.whole(file))) {
      return records.next()
          ? Optional.of(new CsvHeader(records.fields().texts(), options, file))
          : Optional.empty();
    }
  }

  int width() {
    return names.size();
  }

  /**
   * Returns each column's field by the one that it has in the table, or nothing if no name is out
   * of place. A column that the header does not name keeps its place, if that is free.
   *
   * @param columns their names, by their fields in the table
   */
  Optional<Map<Integer, Integer>> reorder(Map<Integer, String> columns) {
    Map<Integer, Integer> fields = new HashMap<>();
    columns.forEach(
        (usual, name) -> find(name, usual).ifPresent(field -> fields.put(usual, field)));
    if (fields.entrySet().stream().allMatch(field -> field.getKey().equals(field.getValue()))) {
      return Optional.empty();
    }
    Set<Integer> taken = new HashSet<>(fields.values());
    columns.keySet().stream()
        .filter(usual -> usual < width() && !fields.containsKey(usual) && taken.add(usual))
        .forEach(usual -> fields.put(usual, usual));
    columns.forEach(
        (usual, name) -> {
          if (fields.putIfAbsent(usual, ABSENT) == null && taken.size() < width()) {
            throw unclear("no " + Quoting.name(name));
          }
        });
    return Optional.of(fields);
  }

  private Optional<Integer> find(String column, int usual) {
    if (usual < width() && options.settings.sameName(names.get(usual), column.strip())) {
      return Optional.of(usual);
    }
    List<Integer> found =
        IntStream.range(0, width())
            .filter(i -> options.settings.sameName(names.get(i), column.strip()))
            .boxed()
            .toList();
    if (found.size() > 1) {
      throw unclear(Quoting.name(column) + " twice");
    }
    return found.stream().findFirst();
  }

  private TarnException unclear(String problem) {
    return FormatErrors.unreadable(
        file,
        "Its header has the table's columns in another order, and %s. Correct it, or set the option `enforceSchema` to 'true' to read by position."
            .formatted(problem));
  }
}
