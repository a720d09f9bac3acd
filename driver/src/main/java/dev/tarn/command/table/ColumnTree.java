package dev.tarn.command.table;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Column;
import dev.tarn.api.ColumnReference;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.FieldIdentity;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.setting.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Edits a table's columns at any depth. A struct's fields, an array's {@code element} and a map's
 * {@code key} and {@code value} are handed out as columns too, so that one edit serves every level.
 */
final class ColumnTree {
  private final TableDefinition table;
  private final Settings settings;

  ColumnTree(TableDefinition table, Settings settings) {
    this.table = table;
    this.settings = settings;
  }

  Optional<ColumnDefinition> find(List<String> path) {
    Optional<ColumnDefinition> found = Columns.find(table.columns(), path.get(0), settings);
    for (String name : path.subList(1, path.size())) {
      found = found.flatMap(parent -> Columns.find(children(parent.type()), name, settings));
    }
    return found;
  }

  ColumnDefinition require(List<String> path) {
    return find(path)
        .orElseThrow(
            () ->
                Condition.UNRESOLVED_COLUMN.error(
                    "The table %s has no column or field %s. Its columns are %s."
                        .formatted(
                            table.name().quoted(),
                            Quoting.name(path),
                            Columns.list(table.columns()))));
  }

  /**
   * Returns the table after an edit of the data columns, or of what lies directly inside a path.
   */
  TableDefinition edit(List<String> parent, Consumer<List<ColumnDefinition>> edit) {
    return table.toBuilder().dataColumns(edit(table.dataColumns(), parent, edit)).build();
  }

  private List<ColumnDefinition> edit(
      List<ColumnDefinition> siblings, List<String> parent, Consumer<List<ColumnDefinition>> edit) {
    List<ColumnDefinition> edited = new ArrayList<>(siblings);
    if (parent.isEmpty()) {
      edit.accept(edited);
    } else {
      ColumnDefinition column = Columns.find(siblings, parent.get(0), settings).orElseThrow();
      DataType type =
          withChildren(
              column, edit(children(column.type()), parent.subList(1, parent.size()), edit));
      edited.set(siblings.indexOf(column), withType(column, type));
    }
    return edited;
  }

  /** Returns a column with another type. */
  static ColumnDefinition withType(ColumnDefinition column, DataType type) {
    return column.withField(column.field().withType(type));
  }

  /** Refuses a change that was built on a column or a field that has since been replaced. */
  void checkIds(ColumnReference reference) {
    Column expected = reference.expected();
    if (expected != null && expected.id() != null) {
      ColumnDefinition column = require(reference.path().subList(0, 1));
      if (column.stored() == null || !expected.id().equals(Columns.id(table, column))) {
        throw replaced(List.of(column.name()));
      }
      checkFieldIds(expected.dataType(), column.type(), List.of(column.name()));
    }
  }

  private void checkFieldIds(DataType expected, DataType actual, List<String> parent) {
    for (ColumnDefinition old : children(expected)) {
      List<String> path = Stream.concat(parent.stream(), Stream.of(old.name())).toList();
      children(actual).stream()
          .filter(field -> field.name().equals(old.name()))
          .forEach(
              field -> {
                Optional<Integer> id = FieldIdentity.of(old.field()).map(FieldIdentity::id);
                if (id.isPresent()
                    && !id.equals(FieldIdentity.of(field.field()).map(FieldIdentity::id))) {
                  throw replaced(path);
                }
                checkFieldIds(old.type(), field.type(), path);
              });
    }
  }

  private TarnException replaced(List<String> path) {
    return Condition.INCOMPATIBLE_TABLE_CHANGE_AFTER_ANALYSIS.error(
        Quoting.name(path)
            + " of "
            + table.name().quoted()
            + " has another id than the one that the change was built on: it was dropped and added again. Read the table again.");
  }

  private static List<ColumnDefinition> children(DataType type) {
    List<StructField> fields = List.of();
    if (type instanceof StructType struct) {
      fields = struct.fields();
    } else if (type instanceof ArrayType array) {
      fields = List.of(new StructField("element", array.elementType()));
    } else if (type instanceof MapType map) {
      fields =
          List.of(new StructField("key", map.keyType()), new StructField("value", map.valueType()));
    }
    return fields.stream().map(ColumnDefinition::of).toList();
  }

  private static DataType withChildren(ColumnDefinition parent, List<ColumnDefinition> children) {
    if (parent.type() instanceof StructType) {
      return Columns.schema(children);
    }
    return parent.type() instanceof ArrayType
        ? new ArrayType(children.get(0).type())
        : new MapType(children.get(0).type(), children.get(1).type());
  }
}
