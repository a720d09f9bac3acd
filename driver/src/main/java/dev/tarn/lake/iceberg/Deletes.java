package dev.tarn.lake.iceberg;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.StructType;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.format.FileEncoding;
import dev.tarn.format.FormatErrors;
import dev.tarn.lake.DeletedPositions;
import dev.tarn.lake.LakeAccess;
import dev.tarn.lake.LibraryErrors;
import dev.tarn.store.DataFile;
import dev.tarn.store.Location;
import dev.tarn.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.types.TypeUtil;
import org.jspecify.annotations.Nullable;

/** Turns the three kinds of delete into the positions of one data file's rows. */
record Deletes(IcebergVersion table, IcebergFile data) {
  private static final Schema POSITIONS =
      new Schema(MetadataColumns.DELETE_FILE_PATH, MetadataColumns.DELETE_FILE_POS);

  DeletedPositions load(List<DeleteFile> deletes) {
    DeletedPositions rows = new DeletedPositions();
    Map<Set<Integer>, List<DeleteFile>> byKey = new HashMap<>();
    for (DeleteFile delete : deletes) {
      if (delete.content() == FileContent.EQUALITY_DELETES) {
        byKey
            .computeIfAbsent(Set.copyOf(delete.equalityFieldIds()), ids -> new ArrayList<>())
            .add(delete);
      } else if (delete.format() == FileFormat.PUFFIN) {
        byte[] blob =
            access()
                .files()
                .readBytes(
                    existing(delete).location(),
                    delete.contentOffset(),
                    Math.toIntExact(delete.contentSizeInBytes()));
        LibraryErrors.reading(
                table.log().location(), () -> PositionDeleteIndex.deserialize(blob, delete))
            .forEach(rows::add);
      } else {
        rows.addAll(
            positions(delete).getOrDefault(data.entry().location(), new DeletedPositions()));
      }
    }
    byKey.forEach((ids, files) -> addEqual(keyColumns(ids), files, rows));
    return rows;
  }

  /** A data file is named there by its path as it was written. */
  private Map<String, DeletedPositions> positions(DeleteFile delete) {
    DataFile file = existing(delete);
    return LakeAccess.remembered(
        file,
        () -> {
          Map<String, DeletedPositions> byPath = new HashMap<>();
          access()
              .read(
                  file,
                  encoding(IcebergFile.formatOf(delete), IcebergSchema.columns(POSITIONS)),
                  (row, index) ->
                      byPath
                          .computeIfAbsent(
                              (String) requireNonNull(row.get(0)), path -> new DeletedPositions())
                          .add((Long) requireNonNull(row.get(1))));
          return byPath;
        });
  }

  private void addEqual(
      List<ColumnDefinition> columns, List<DeleteFile> deletes, DeletedPositions rows) {
    StructType type = new StructType(columns.stream().map(ColumnDefinition::field).toList());
    List<Set<Object>> keys =
        deletes.stream()
            .map(
                delete -> {
                  DataFile file = existing(delete);
                  return LakeAccess.remembered(
                      List.of(file, type),
                      () -> {
                        Set<Object> found = new HashSet<>();
                        access()
                            .read(
                                file,
                                encoding(IcebergFile.formatOf(delete), columns),
                                (row, index) -> found.add(key(row, type)));
                        return found;
                      });
                })
            .toList();
    access()
        .read(
            data.file(),
            encoding(data.format(), columns).withAbsent(data.constants()),
            (row, index) -> {
              Object key = key(row, type);
              if (keys.stream().anyMatch(deleted -> deleted.contains(key))) {
                rows.add(index);
              }
            });
  }

  /**
   * The columns may have been dropped since, or widened. Their newest types hold all their values.
   */
  private List<ColumnDefinition> keyColumns(Set<Integer> ids) {
    return IcebergSchema.columns(
        Stream.concat(
                Stream.of(table.metadata().schema()),
                Lists.reverse(table.metadata().schemas()).stream())
            .filter(schema -> ids.stream().allMatch(id -> schema.findField(id) != null))
            .findFirst()
            .map(schema -> TypeUtil.select(schema, ids))
            .orElseThrow(
                () ->
                    Condition.INVALID_TABLE_LOG.error(
                        "The table at "
                            + table.log().location().quoted()
                            + " deletes rows by the fields "
                            + ids
                            + ", which none of its schemas has.")));
  }

  /** A field of a NULL struct is as NULL as any other. */
  private static List<@Nullable Object> key(@Nullable Object value, DataType type) {
    if (!(type instanceof StructType)) {
      return Collections.singletonList(Values.key(value));
    }
    List<@Nullable Object> leaves = new ArrayList<>();
    for (int i = 0; i < type.children().size(); i++) {
      leaves.addAll(key(value == null ? null : Values.list(value).get(i), type.children().get(i)));
    }
    return Collections.unmodifiableList(leaves);
  }

  private FileEncoding encoding(String format, List<ColumnDefinition> columns) {
    return table.encoding(format, columns, LakeAccess.context());
  }

  private DataFile existing(DeleteFile delete) {
    Location file = table.io().checked(delete.location());
    return access()
        .files()
        .find(file)
        .map(access().files()::dataFile)
        .orElseThrow(() -> FormatErrors.missingFromLog(file));
  }

  private LakeAccess access() {
    return table.log().access();
  }
}
