package dev.tarn.catalog;

import dev.tarn.api.ArrayType;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Gives new columns and fields their ids, stored names and positions, and retires those of dropped
 * ones.
 */
public final class ColumnIds {
  private final Set<String> retired;
  private final Set<Integer> known = new HashSet<>();
  private int lastId;
  private int nextPosition;

  private ColumnIds(ColumnHistory history) {
    retired = new HashSet<>(history.retiredNames());
    lastId = history.lastId();
    nextPosition = history.nextPosition();
  }

  /** Numbers every column of a new table, from just above an id that its name has used before. */
  public static TableDefinition forNewTable(TableDefinition table, int lastId) {
    ColumnHistory history = table.history();
    return new ColumnIds(new ColumnHistory(lastId, history.nextPosition(), history.retiredNames()))
        .assign(table);
  }

  /** Numbers what a change has added to a table. */
  public static TableDefinition forChange(TableDefinition before, TableDefinition after) {
    ColumnIds ids = new ColumnIds(before.history());
    Map<Integer, String> dropped = storedPaths(before);
    ids.known.addAll(dropped.keySet());
    dropped.keySet().removeAll(storedPaths(after).keySet());
    if (!after.isView()) {
      ids.retired.addAll(dropped.values());
    }
    return ids.assign(after);
  }

  private TableDefinition assign(TableDefinition table) {
    List<ColumnDefinition> columns = table.columns();
    int dataCount = table.dataColumns().size();
    List<Slot> slots =
        identify(
            "",
            columns.stream().map(column -> new Slot(column.field(), identity(column))).toList());
    for (int i = 0; i < columns.size(); i++) {
      ColumnDefinition column = columns.get(i);
      FieldIdentity identity = slots.get(i).identity;
      int position =
          i >= dataCount ? -1 : keepsStorage(identity(column)) ? column.position() : nextPosition++;
      columns.set(
          i,
          column
              .withField(slots.get(i).field)
              .withStored(
                  new ColumnDefinition.Stored(
                      identity.id(), identity.storedName(), position, identity.elementIds())));
    }
    return table.toBuilder()
        .dataColumns(columns.subList(0, dataCount))
        .partitionColumns(columns.subList(dataCount, columns.size()))
        .history(new ColumnHistory(lastId, nextPosition, retired))
        .build();
  }

  /** A column or a struct field. */
  private record Slot(StructField field, FieldIdentity identity) {}

  private static final FieldIdentity NONE = new FieldIdentity(-1, "", Map.of());

  private static FieldIdentity identity(ColumnDefinition column) {
    ColumnDefinition.Stored stored = column.stored();
    return stored == null
        ? NONE
        : new FieldIdentity(stored.id(), stored.name(), stored.elementIds());
  }

  private boolean keepsStorage(FieldIdentity identity) {
    return identity.id() == 0 || known.contains(identity.id());
  }

  private List<Slot> identify(String parent, List<Slot> siblings) {
    // Names that differ only by case may share a table, as long as each is its column's own.
    Set<String> inUse = new HashSet<>();
    Set<String> borrowed = new HashSet<>();
    for (Slot slot : siblings) {
      if (keepsStorage(slot.identity)) {
        inUse.add(slot.identity.storedName());
        if (!slot.identity.storedName().equals(slot.field.name())) {
          borrowed.add(path(parent, slot.identity.storedName()));
        }
      }
    }
    List<Slot> identified = new ArrayList<>();
    for (Slot slot : siblings) {
      boolean isOld = known.contains(slot.identity.id());
      int id = isOld ? slot.identity.id() : ++lastId;
      String name = slot.identity.storedName();
      if (!keepsStorage(slot.identity)) {
        name = slot.field.name();
        while (retired.contains(path(parent, name))
            || borrowed.contains(path(parent, name))
            || !inUse.add(name)) {
          name += "_" + id;
        }
        if (!name.equals(slot.field.name())) {
          borrowed.add(path(parent, name));
        }
      }
      Map<String, Integer> elementIds =
          new LinkedHashMap<>(isOld ? slot.identity.elementIds() : Map.of());
      DataType type = identifyInside(slot.field.dataType(), path(parent, name), "", elementIds);
      identified.add(new Slot(slot.field.withType(type), new FieldIdentity(id, name, elementIds)));
    }
    return identified;
  }

  private DataType identifyInside(
      DataType type, String owner, String route, Map<String, Integer> elementIds) {
    if (!route.isEmpty()) {
      elementIds.computeIfAbsent(route, absent -> ++lastId);
    }
    if (type instanceof ArrayType array) {
      return new ArrayType(
          identifyInside(array.elementType(), owner, path(route, "element"), elementIds));
    } else if (type instanceof MapType map) {
      return new MapType(
          identifyInside(map.keyType(), owner, path(route, "key"), elementIds),
          identifyInside(map.valueType(), owner, path(route, "value"), elementIds));
    } else if (type instanceof StructType struct) {
      List<Slot> fields =
          struct.fields().stream()
              .map(field -> new Slot(field, FieldIdentity.of(field).orElse(NONE)))
              .toList();
      return new StructType(
          identify(route.isEmpty() ? owner : path(owner, route), fields).stream()
              .map(slot -> slot.identity.applyTo(slot.field))
              .toList());
    }
    return type;
  }

  private static Map<Integer, String> storedPaths(TableDefinition table) {
    Map<Integer, String> paths = new HashMap<>();
    table.columns().forEach(column -> collect("", identity(column), column.type(), paths));
    return paths;
  }

  private static void collect(
      String parent, FieldIdentity identity, DataType type, Map<Integer, String> paths) {
    if (identity.id() > 0) {
      String path = path(parent, identity.storedName());
      paths.put(identity.id(), path);
      collectInside(path, type, paths);
    }
  }

  private static void collectInside(String path, DataType type, Map<Integer, String> paths) {
    if (type instanceof ArrayType array) {
      collectInside(path(path, "element"), array.elementType(), paths);
    } else if (type instanceof MapType map) {
      collectInside(path(path, "key"), map.keyType(), paths);
      collectInside(path(path, "value"), map.valueType(), paths);
    } else if (type instanceof StructType struct) {
      struct
          .fields()
          .forEach(
              field ->
                  collect(path, FieldIdentity.of(field).orElse(NONE), field.dataType(), paths));
    }
  }

  private static String path(String parent, String name) {
    return (parent.isEmpty() ? name : parent + "." + name).toLowerCase(Locale.ROOT);
  }
}
