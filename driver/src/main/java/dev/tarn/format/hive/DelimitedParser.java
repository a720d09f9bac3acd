package dev.tarn.format.hive;

import dev.tarn.api.ArrayType;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.SimpleType;
import dev.tarn.format.FileColumn;
import dev.tarn.format.lines.Bytes;
import dev.tarn.format.lines.Cell;
import dev.tarn.format.lines.FieldParser;
import dev.tarn.format.lines.LineReader;
import dev.tarn.value.MapValue;
import dev.tarn.value.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads lines of LazySimpleSerDe. Missing fields are absent, and extra ones are ignored. */
final class DelimitedParser implements HiveLines.RowParser {
  private final Delimiters delimiters;

  private final int restPosition;
  private final boolean isRewriting;
  private final byte[] nullText;
  private final List<Cell> cells = new ArrayList<>();
  private final List<NestedReader> readers = new ArrayList<>();
  private final boolean[] isNested;
  private final int[] ends;
  private boolean lostNestedValue;

  @FunctionalInterface
  private interface NestedReader {
    @Nullable Object read(byte[] bytes, int from, int to);
  }

  /**
   * Makes a parser. The field at {@code restPosition}, if there is one, takes the rest of a line.
   */
  DelimitedParser(
      List<FileColumn> wanted, Delimiters delimiters, int restPosition, boolean isRewriting) {
    this.isRewriting = isRewriting;
    this.delimiters = delimiters;

    this.restPosition = restPosition;
    this.nullText = Bytes.utf8(delimiters.nullText());
    this.ends = new int[wanted.stream().mapToInt(FileColumn::position).max().orElse(-1) + 1];
    this.isNested = new boolean[wanted.size()];
    for (FileColumn column : wanted) {
      isNested[cells.size()] = column.type().isNested();
      boolean plain = delimiters.escape().isEmpty() || column.type() != SimpleType.STRING;
      cells.add(new Cell(column, HiveScalars.parser(column.type(), delimiters), plain));
      readers.add(reader(column.type(), 1));
    }
  }

  @Override
  public List<Cell> cells() {
    return cells;
  }

  @Override
  public Optional<Supplier<String>> parse(LineReader line) {
    byte[] bytes = line.buffer();
    int count = 0;
    for (int at = line.start(); count < ends.length && at <= line.end(); count++) {
      ends[count] = count == restPosition ? line.end() : delimiters.find(bytes, at, line.end(), 0);
      at = ends[count] + 1;
    }
    Cell inexact = null;
    for (int i = 0; i < cells.size(); i++) {
      Cell cell = cells.get(i);
      int position = cell.column().position();
      if (position >= count) {
        cell.set(cell.column().whenAbsent());
      } else if (!read(
              i, bytes, position == 0 ? line.start() : ends[position - 1] + 1, ends[position])
          && inexact == null) {
        inexact = cell;
      }
    }
    return inexact == null ? Optional.empty() : Optional.of(inexact::problem);
  }

  @Override
  public int width(LineReader line) {
    int count = 0;
    for (int at = line.start(); at <= line.end(); count++) {
      at =
          1
              + (count == restPosition
                  ? line.end()
                  : delimiters.find(line.buffer(), at, line.end(), 0));
    }
    return count;
  }

  /** Fills a cell, and returns whether nothing was lost. */
  private boolean read(int index, byte[] bytes, int from, int to) {
    Cell cell = cells.get(index);
    if (Bytes.equal(bytes, from, to, nullText)) {
      cell.set(null);
      return true;
    } else if (!isNested[index]) {
      return cell.read(bytes, from, to) == Cell.Outcome.EXACT || from == to;
    }
    lostNestedValue = false;
    cell.set(readers.get(index).read(bytes, from, to), bytes, from, to);
    return !lostNestedValue;
  }

  private NestedReader reader(DataType type, int level) {
    NestedReader reader =
        switch (type.kind()) {
          case ARRAY -> array(reader(((ArrayType) type).elementType(), level + 1), level);
          case MAP ->
              map(
                  reader(((MapType) type).keyType(), level + 2),
                  reader(((MapType) type).valueType(), level + 2),
                  level);
          case STRUCT ->
              struct(
                  type.children().stream().map(field -> reader(field, level + 1)).toList(), level);
          default -> scalar(HiveScalars.parser(type, delimiters));
        };
    return (bytes, from, to) ->
        from > to || Bytes.equal(bytes, from, to, nullText) ? null : reader.read(bytes, from, to);
  }

  private NestedReader scalar(FieldParser parser) {
    return (bytes, from, to) -> {
      Object value = parser.parse(Bytes.text(bytes, from, to));
      lostNestedValue |= value == null && from < to;
      return value;
    };
  }

  private NestedReader array(NestedReader element, int level) {
    return (bytes, from, to) -> {
      List<@Nullable Object> values = new ArrayList<>();
      for (int at = from; at <= to && from < to; ) {
        int end = delimiters.find(bytes, at, to, level);
        values.add(element.read(bytes, at, end));
        at = end + 1;
      }
      return values;
    };
  }

  private NestedReader map(NestedReader keyReader, NestedReader valueReader, int level) {
    return (bytes, from, to) -> {
      MapValue map = new MapValue(new ArrayList<>(), new ArrayList<>());
      Set<@Nullable Object> seen = new HashSet<>();
      for (int at = from; at <= to && from < to; ) {
        int end = delimiters.find(bytes, at, to, level);
        int keyEnd = delimiters.find(bytes, at, end, level + 1);
        Object key = keyReader.read(bytes, at, keyEnd);
        if (key != null && seen.add(Values.key(key))) {
          map.keys().add(key);
          map.values().add(valueReader.read(bytes, keyEnd + 1, end));
        } else {
          lostNestedValue |= isRewriting;
        }
        at = end + 1;
      }
      return map;
    };
  }

  private NestedReader struct(List<NestedReader> fields, int level) {
    return (bytes, from, to) -> {
      List<@Nullable Object> values = new ArrayList<>();
      int at = from;
      for (NestedReader field : fields) {
        int end = at > to ? to : delimiters.find(bytes, at, to, level);
        values.add(field.read(bytes, at, end));
        at = end + 1;
      }
      lostNestedValue |= isRewriting && at <= to;
      return values;
    };
  }
}
