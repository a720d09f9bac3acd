package dev.tarn.format.orc;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.format.RowWriter;
import dev.tarn.format.binary.FileCalendar;
import dev.tarn.format.binary.SparkMetadata;
import dev.tarn.value.DateTimes;
import dev.tarn.value.MapValue;
import dev.tarn.value.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.TreeMap;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.storage.common.type.HiveDecimal;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.MultiValuedColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** Writes one ORC file. */
final class OrcWriter implements RowWriter {
  /** Rows wait in the vectors only until they hold this many bytes of text. */
  private static final long MAX_WAITING_BYTES = 8 << 20;

  private final List<DataType> types;
  private final FileCalendar calendar = FileCalendar.ofJavaUtil();
  private final OutputStream output;
  private final Writer writer;
  private final VectorizedRowBatch vectors;
  private long waitingBytes;

  OrcWriter(OutputStream output, StructType row, OrcOptions options) throws IOException {
    types = row.children();
    TypeDescription schema = OrcTypes.toOrc(row);
    vectors = schema.createRowBatch();
    this.output = output;
    try {
      writer = OrcFiles.create(output, schema, options);
    } catch (IllegalArgumentException e) {
      output.close();
      throw Condition.INVALID_OPTIONS.error(
          "ORC cannot write the columns %s with the options %s. Correct the options."
              .formatted(row.names(), new TreeMap<>(options.tuning())),
          e);
    }
    writer.addUserMetadata(
        SparkMetadata.VERSION_KEY,
        ByteBuffer.wrap(SparkMetadata.VERSION.getBytes(StandardCharsets.UTF_8)));
  }

  @Override
  public void write(@Nullable Object[] row) throws IOException {
    for (int i = 0; i < types.size(); i++) {
      set(vectors.cols[i], vectors.size, types.get(i), row[i]);
    }
    if (++vectors.size == vectors.getMaxSize() || waitingBytes > MAX_WAITING_BYTES) {
      flush();
    }
  }

  @Override
  public void close() throws IOException {
    try (output;
        writer) {
      flush();
    }
  }

  private void flush() throws IOException {
    if (vectors.size > 0) {
      writer.addRowBatch(vectors);
      vectors.reset();
      waitingBytes = 0;
    }
  }

  private void set(ColumnVector vector, int slot, DataType type, @Nullable Object value) {
    if (value == null) {
      vector.noNulls = false;
      vector.isNull[slot] = true;
      return;
    }
    switch (type.kind()) {
      case BOOLEAN -> ((LongColumnVector) vector).vector[slot] = (boolean) value ? 1 : 0;
      case FLOAT, DOUBLE ->
          ((DoubleColumnVector) vector).vector[slot] = ((Number) value).doubleValue();
      case DECIMAL ->
          ((DecimalColumnVector) vector).vector[slot].set(HiveDecimal.create((BigDecimal) value));
      case STRING ->
          setBytes(
              (BytesColumnVector) vector, slot, ((String) value).getBytes(StandardCharsets.UTF_8));
      case BINARY -> setBytes((BytesColumnVector) vector, slot, (byte[]) value);
      case DATE -> ((LongColumnVector) vector).vector[slot] = calendar.writeDays((int) value);
      case TIMESTAMP ->
          setTimestamp((TimestampColumnVector) vector, slot, calendar.writeMicros((long) value));
      case ARRAY -> {
        ListColumnVector list = (ListColumnVector) vector;
        List<@Nullable Object> items = Values.list(value);
        setItems(
            list.child, reserve(list, slot, items.size()), ((ArrayType) type).elementType(), items);
      }
      case MAP -> {
        MapColumnVector map = (MapColumnVector) vector;
        MapValue entries = (MapValue) value;
        int first = reserve(map, slot, entries.size());
        setItems(map.keys, first, ((MapType) type).keyType(), entries.keys());
        setItems(map.values, first, ((MapType) type).valueType(), entries.values());
      }
      case STRUCT -> {
        List<StructField> fields = ((StructType) type).fields();
        for (int i = 0; i < fields.size(); i++) {
          set(
              ((StructColumnVector) vector).fields[i],
              slot,
              fields.get(i).dataType(),
              Values.list(value).get(i));
        }
      }
      default -> ((LongColumnVector) vector).vector[slot] = ((Number) value).longValue();
    }
  }

  private void setBytes(BytesColumnVector vector, int slot, byte[] bytes) {
    vector.setRef(slot, bytes, 0, bytes.length);
    waitingBytes += bytes.length;
  }

  private static void setTimestamp(TimestampColumnVector vector, int slot, long micros) {
    // ORC rounds the seconds toward zero and keeps no sign, so these would come back a second late.
    if (micros < 0 && micros >= DateTimes.MICROS_PER_MILLI - DateTimes.MICROS_PER_SECOND) {
      throw Condition.DATETIME_OVERFLOW.error(
          "ORC cannot hold the timestamp "
              + DateTimes.toInstant(micros)
              + ", which is in the last second of 1969. Use TIMESTAMP_NTZ, or another format.");
    }
    vector.time[slot] = Math.floorDiv(micros, DateTimes.MICROS_PER_MILLI);
    vector.nanos[slot] = (int) Math.floorMod(micros, DateTimes.MICROS_PER_SECOND) * 1000;
  }

  /** Gives a list or map room at the end of its child vectors, and returns where that starts. */
  private static int reserve(MultiValuedColumnVector vector, int slot, int count) {
    int first = vector.childCount;
    vector.offsets[slot] = first;
    vector.lengths[slot] = count;
    vector.childCount += count;
    return first;
  }

  private void setItems(
      ColumnVector child, int first, DataType type, List<? extends @Nullable Object> items) {
    if (first + items.size() > child.isNull.length) {
      child.ensureSize(2 * (first + items.size()), true);
    }
    for (int i = 0; i < items.size(); i++) {
      set(child, first + i, type, items.get(i));
    }
    waitingBytes += (long) Long.BYTES * items.size();
  }
}
