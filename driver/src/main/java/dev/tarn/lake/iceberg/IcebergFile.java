package dev.tarn.lake.iceberg;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Utf8;
import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import dev.tarn.format.DeletedRows;
import dev.tarn.lake.LakeAccess;
import dev.tarn.lake.LogPartition;
import dev.tarn.lake.LoggedFile;
import dev.tarn.storage.partition.Bounds;
import dev.tarn.store.DataFile;
import dev.tarn.value.DateTimes;
import dev.tarn.value.Values;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/** A data file of a snapshot, with the deletes that apply to it. */
final class IcebergFile implements LoggedFile {
  private final IcebergVersion table;
  private final IcebergPartitioning partitioning;
  private final org.apache.iceberg.DataFile entry;
  private final List<DeleteFile> deletes;
  private final DataFile file;
  private final LogPartition partition;
  private final List<@Nullable Object> partitionValues = new ArrayList<>();

  IcebergFile(IcebergVersion table, FileScanTask task) {
    this.table = table;
    entry = task.file();
    deletes = task.deletes();
    partitioning = table.partitioning(entry.specId());
    partition = partitioning.read(entry.partition());
    table
        .partitionColumns()
        .forEach(
            column -> partitionValues.add(partition.values().get(partitioning.identityOf(column))));
    file =
        table.dataFile(
            entry,
            deletes.stream()
                .map(delete -> delete.location() + "@" + delete.contentOffset())
                .sorted()
                .collect(joining(" ")));
  }

  org.apache.iceberg.DataFile entry() {
    return entry;
  }

  static String formatOf(ContentFile<?> file) {
    return file.format().name().toLowerCase(Locale.ROOT);
  }

  @Override
  public DataFile file() {
    return file;
  }

  @Override
  public String format() {
    return formatOf(entry);
  }

  @Override
  public List<@Nullable Object> partitionValues() {
    return partitionValues;
  }

  @Override
  public LogPartition partition() {
    return partition;
  }

  /**
   * Files that were taken over from Hive lack their partition columns, and so have no counts for
   * them.
   */
  @Override
  public Map<String, Object> constants() {
    if (!table.hasNameMapping()) {
      return Map.of();
    }
    Map<String, Object> constants = new HashMap<>();
    for (Types.NestedField column : table.schema().columns()) {
      int key = partitioning.identityOf(column.name());
      Object value = key < 0 ? null : partition.values().get(key);
      if (value != null
          && !table.partitionColumns().contains(column.name())
          && figure(entry.valueCounts(), column) == null) {
        constants.put(column.name(), value);
      }
    }
    return constants;
  }

  @Override
  public @Nullable DeletedRows deleted() {
    return deletes.isEmpty()
        ? null
        : () -> LakeAccess.remembered(file, () -> new Deletes(table, this).load(deletes));
  }

  @Override
  public Bounds bounds(String name) {
    int key = partitioning.identityOf(name);
    Types.NestedField column = table.schema().asStruct().field(name);
    if (key >= 0) {
      return Bounds.exactly(partition.values().get(key));
    } else if (column == null || !IcebergValues.isExact(column.type())) {
      return Bounds.UNKNOWN;
    }
    DataType type = IcebergSchema.type(column.type());
    Long nulls = figure(entry.nullValueCounts(), column);
    Object greatest =
        type.isFloatingPoint() && !Objects.equals(figure(entry.nanValueCounts(), column), 0L)
            ? null
            : bound(entry.upperBounds(), column, type);
    // ORC's statistics have only milliseconds.
    long slack =
        entry.format() == FileFormat.ORC && type.isDatetime() ? DateTimes.MICROS_PER_MILLI : 0;
    return new Bounds(
        shifted(bound(entry.lowerBounds(), column, type), -slack),
        shifted(greatest, slack),
        nulls == null || nulls > 0,
        nulls == null || nulls == 0 || nulls != entry.recordCount());
  }

  @Override
  public boolean mayHold(String column, Object value) {
    for (int i = 0; i < partitioning.fields().size(); i++) {
      IcebergPartitioning.Field field = partitioning.fields().get(i);
      UnaryOperator<@Nullable Object> transform = field.transform();
      // Early versions of Iceberg put times before 1970 one partition too late.
      boolean isEarly =
          value instanceof Number number
              && number.longValue() < 0
              && !field.source().transform().toString().contains("[");
      if (field.isOn(column)
          && transform != null
          && !isEarly
          && Values.compare(transform.apply(value), partition.values().get(i)) != 0) {
        return false;
      }
    }
    return true;
  }

  private static @Nullable Object shifted(@Nullable Object bound, long micros) {
    return micros != 0 && bound instanceof Long time ? (Object) (time + micros) : bound;
  }

  private static @Nullable Object bound(
      @Nullable Map<Integer, ByteBuffer> bounds, Types.NestedField column, DataType type) {
    ByteBuffer bytes = figure(bounds, column);
    if (bytes == null
        || (type == SimpleType.TIMESTAMP_NTZ && bytes.remaining() < Long.BYTES)
        || (type == SimpleType.STRING && !Utf8.isWellFormed(ByteBuffers.toByteArray(bytes)))) {
      return null;
    }
    Object value = IcebergValues.toTarn(Conversions.fromByteBuffer(column.type(), bytes), type);
    return value instanceof Number number && Double.isNaN(number.doubleValue()) ? null : value;
  }

  private static <T> @Nullable T figure(
      @Nullable Map<Integer, T> figures, Types.NestedField column) {
    return figures == null ? null : figures.get(column.fieldId());
  }
}
