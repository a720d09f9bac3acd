package dev.tarn.format;

import dev.tarn.api.ArrayType;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.store.DataFile;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The ids of an encoding's columns.
 *
 * @param nameMapping gives the names, by id, in the schema of a file that has no ids
 * @param withDefaults the ids of nested fields that have a value in files that lack them
 */
public record FieldIds(
    List<FieldId> columns,
    @Nullable Function<StructType, Map<Integer, String>> nameMapping,
    Set<Integer> withDefaults) {
  public FieldIds(List<FieldId> columns) {
    this(columns, null, Set.of());
  }

  /** Returns what a file calls its columns and fields. */
  Map<Integer, String> namesIn(DataFile file, FileEncoding encoding) {
    Map<Integer, String> names;
    try {
      names = encoding.format().fieldNames(file);
    } catch (IOException e) {
      throw FormatErrors.damaged(file, encoding.format().name(), e);
    }
    if (names.isEmpty()) {
      if (nameMapping == null) {
        throw FormatErrors.unreadable(
            file,
            "Its columns have no field ids, and its table has no name mapping that gives them"
                + " any.");
      }
      names =
          nameMapping.apply(
              encoding.format().inferSchema(List.of(file), encoding.context()).orElseThrow());
    }
    if (!names.keySet().containsAll(withDefaults)) {
      throw FormatErrors.unreadable(
          file,
          "It lacks a nested field that has an initial default, which Tarn gives only to whole"
              + " columns.");
    }
    return names;
  }

  /**
   * Returns the columns under a file's names. Those that it lacks get names that it does not use.
   */
  List<FileColumn> rename(List<FileColumn> wanted, Map<Integer, String> names) {
    return IntStream.range(0, wanted.size())
        .mapToObj(
            i -> {
              FileColumn column = wanted.get(i);
              return new FileColumn(
                  name(columns.get(i), names),
                  column.position(),
                  rename(column.type(), columns.get(i), names),
                  column.whenAbsent());
            })
        .toList();
  }

  private static DataType rename(DataType type, FieldId id, Map<Integer, String> names) {
    List<DataType> children =
        IntStream.range(0, type.children().size())
            .mapToObj(i -> rename(type.children().get(i), id.children().get(i), names))
            .toList();
    if (type instanceof StructType) {
      return new StructType(
          IntStream.range(0, children.size())
              .mapToObj(i -> new StructField(name(id.children().get(i), names), children.get(i)))
              .toList());
    } else if (type instanceof ArrayType) {
      return new ArrayType(children.get(0));
    }
    return type instanceof MapType ? new MapType(children.get(0), children.get(1)) : type;
  }

  private static String name(FieldId id, Map<Integer, String> names) {
    String name = names.get(id.id());
    if (name == null) {
      name = "absent_" + id.id();
      while (names.containsValue(name)) {
        name += "_";
      }
    }
    return name;
  }
}
