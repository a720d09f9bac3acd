package dev.tarn.lake.iceberg;

import dev.tarn.api.DataType;
import dev.tarn.api.StructType;
import dev.tarn.lake.IdentifiedField;
import dev.tarn.lake.LakeAccess;
import dev.tarn.lake.LibraryErrors;
import dev.tarn.store.Location;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;

/** Gives ids, by a table's name mapping, to the fields of a file that has none. */
record MappedNames(String json, Location table)
    implements Function<StructType, Map<Integer, String>> {
  @Override
  public Map<Integer, String> apply(StructType file) {
    Map<Integer, String> names = new HashMap<>();
    collect(
        LakeAccess.remembered(
            this, () -> LibraryErrors.reading(table, () -> NameMappingParser.fromJson(json))),
        file,
        List.of(),
        names);
    return names;
  }

  private static void collect(
      NameMapping mapping, DataType type, List<String> path, Map<Integer, String> names) {
    List<String> steps =
        type instanceof StructType struct ? struct.names() : IdentifiedField.steps(type);
    for (int i = 0; i < type.children().size(); i++) {
      List<String> inner = Stream.concat(path.stream(), Stream.of(steps.get(i))).toList();
      MappedField field = mapping.find(inner);
      if (field != null && field.id() != null) {
        names.put(field.id(), steps.get(i));
      }
      collect(mapping, type.children().get(i), inner, names);
    }
  }
}
