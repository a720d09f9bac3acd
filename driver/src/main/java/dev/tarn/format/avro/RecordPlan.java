package dev.tarn.format.avro;

import dev.tarn.api.DataType;
import dev.tarn.format.binary.StoredNames;
import dev.tarn.setting.Settings;
import dev.tarn.store.Location;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Where the fields of a stored record go among the wanted columns or struct fields.
 *
 * @param targets for each stored field, the index of the wanted one, or {@link #UNWANTED}
 * @param declared for each wanted field, what the table's Avro schema says of it
 * @param absent the wanted fields that the record lacks
 */
record RecordPlan(int[] targets, List<Optional<Schema.Field>> declared, List<Integer> absent) {
  static final int UNWANTED = -1;

  /** Matches by name, and then by the aliases in the table's schema. */
  static RecordPlan of(
      Schema stored,
      Optional<Schema> table,
      List<String> wanted,
      Location file,
      Settings settings) {
    List<Schema.Field> tableFields =
        table
            .filter(schema -> schema.getType() == Schema.Type.RECORD)
            .map(Schema::getFields)
            .orElse(List.of());
    StoredNames tableNames = names(tableFields, settings);
    StoredNames storedNames = names(stored.getFields(), settings);
    int[] targets = new int[stored.getFields().size()];
    Arrays.fill(targets, UNWANTED);
    List<Optional<Schema.Field>> declared = new ArrayList<>();
    List<Integer> absent = new ArrayList<>();
    for (String name : wanted) {
      int target = declared.size();
      Optional<Schema.Field> field =
          tableNames.find(name).stream().mapToObj(tableFields::get).findFirst();
      declared.add(field);
      Stream<String> aliases =
          field.stream()
              .flatMap(found -> found.aliases().stream())
              .filter(alias -> tableNames.find(alias).isEmpty());
      Stream.concat(Stream.of(name), aliases)
          .flatMapToInt(candidate -> storedNames.findUnique(candidate, file).stream())
          .findFirst()
          .ifPresentOrElse(source -> targets[source] = target, () -> absent.add(target));
    }
    return new RecordPlan(targets, declared, absent);
  }

  Optional<Schema> declaredSchema(int target) {
    return declared.get(target).map(Schema.Field::schema);
  }

  /** Returns the Avro default of a wanted field that the record lacks. */
  @Nullable Object defaultValue(int target, DataType type) {
    return declared.get(target).map(field -> Decoders.defaultValue(field, type)).orElse(null);
  }

  private static StoredNames names(List<Schema.Field> fields, Settings settings) {
    return new StoredNames(fields.stream().map(Schema.Field::name).toList(), settings);
  }
}
