package dev.tarn.lake.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import dev.tarn.api.Condition;
import dev.tarn.format.FileColumn;
import dev.tarn.format.FileEncoding;
import dev.tarn.format.registry.Formats;
import dev.tarn.lake.LakeAccess;
import dev.tarn.spi.Checkpoint;
import dev.tarn.store.DataFile;
import dev.tarn.store.Location;
import dev.tarn.value.MapValue;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.engine.JsonHandler;
import io.delta.kernel.engine.ParquetHandler;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.DataFileStatus;
import io.delta.kernel.utils.FileStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads commits and checkpoints for Kernel, which says what fields it wants of them. */
record ActionFiles(KernelFiles files, LakeAccess access) implements JsonHandler, ParquetHandler {
  @Override
  public CloseableIterator<ColumnarBatch> readJsonFiles(
      CloseableIterator<FileStatus> statuses, StructType schema, Optional<Predicate> filter) {
    return statuses.map(
        status -> {
          List<List<@Nullable Object>> rows = new ArrayList<>();
          forEachAction(
              files.existing(status.getPath()).location(),
              action -> keep(struct(action, schema), rows));
          return ActionBatch.of(schema, rows);
        });
  }

  @Override
  public CloseableIterator<FileReadResult> readParquetFiles(
      CloseableIterator<FileStatus> statuses, StructType schema, Optional<Predicate> filter) {
    return statuses.map(
        status -> {
          DataFile file = access.files().dataFile(files.existing(status.getPath()));
          return new FileReadResult(
              LakeAccess.remembered(List.of(file, schema), () -> readCheckpoint(file, schema)),
              status.getPath());
        });
  }

  void forEachAction(Location commit, Consumer<JsonNode> action) {
    Checkpoint.pass();
    try (MappingIterator<JsonNode> actions =
        DeltaJson.MAPPER.readerFor(JsonNode.class).readValues(access.files().readBytes(commit))) {
      while (actions.hasNextValue()) {
        action.accept(actions.nextValue());
      }
    } catch (IOException e) {
      throw Condition.INVALID_TABLE_LOG.error(
          "The log file "
              + commit.quoted()
              + " is damaged: it is not JSON. Restore it from a copy.",
          e);
    }
  }

  private ColumnarBatch readCheckpoint(DataFile file, StructType schema) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    access.read(
        file,
        new FileEncoding(
            Formats.dataSource("parquet"),
            LakeAccess.context(),
            FileColumn.of(DeltaSchema.plain(schema.toJson()))),
        (row, index) -> keep(row, rows));
    return ActionBatch.of(schema, rows);
  }

  /** A row of NULLs is an action of a kind that was not asked for. */
  private static void keep(List<@Nullable Object> row, List<List<@Nullable Object>> rows) {
    if (row.stream().anyMatch(Objects::nonNull)) {
      rows.add(row);
    }
  }

  private static List<@Nullable Object> struct(JsonNode json, StructType type) {
    List<@Nullable Object> fields = new ArrayList<>(type.length());
    type.fields()
        .forEach(field -> fields.add(value(json.path(field.getName()), field.getDataType())));
    return fields;
  }

  private static @Nullable Object value(JsonNode json, DataType type) {
    if (json.isMissingNode() || json.isNull()) {
      return null;
    } else if (type instanceof StructType struct) {
      return struct(json, struct);
    } else if (type instanceof ArrayType array) {
      return json.valueStream()
          .<@Nullable Object>map(element -> value(element, array.getElementType()))
          .toList();
    } else if (type instanceof MapType map) {
      return new MapValue(
          json.propertyStream().<Object>map(Map.Entry::getKey).toList(),
          json.valueStream()
              .<@Nullable Object>map(entry -> value(entry, map.getValueType()))
              .toList());
    } else if (type instanceof LongType) {
      return json.asLong();
    } else if (type instanceof IntegerType) {
      return json.asInt();
    } else if (type instanceof BooleanType) {
      return json.asBoolean();
    }
    return json.isValueNode() ? json.asText() : json.toString();
  }

  @Override
  public ColumnarBatch parseJson(
      ColumnVector texts, StructType schema, Optional<ColumnVector> selection) {
    throw KernelEngine.notOffered();
  }

  @Override
  public void writeJsonFileAtomically(String path, CloseableIterator<Row> rows, boolean overwrite) {
    throw KernelEngine.notOffered();
  }

  @Override
  public CloseableIterator<DataFileStatus> writeParquetFiles(
      String folder, CloseableIterator<FilteredColumnarBatch> rows, List<Column> statistics) {
    throw KernelEngine.notOffered();
  }

  @Override
  public void writeParquetFileAtomically(
      String path, CloseableIterator<FilteredColumnarBatch> rows) {
    throw KernelEngine.notOffered();
  }
}
