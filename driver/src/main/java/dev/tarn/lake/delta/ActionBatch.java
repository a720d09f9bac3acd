package dev.tarn.lake.delta;

import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The actions of one log file, as Kernel takes them. */
record ActionBatch(StructType getSchema, List<ColumnVector> columns, int getSize)
    implements ColumnarBatch {
  static ActionBatch of(StructType schema, List<List<@Nullable Object>> rows) {
    ValueVector whole = new ValueVector(schema, rows);
    return new ActionBatch(
        schema,
        IntStream.range(0, schema.length()).mapToObj(whole::getChild).toList(),
        rows.size());
  }

  @Override
  public ColumnVector getColumnVector(int column) {
    return columns.get(column);
  }

  @Override
  public ColumnarBatch withNewColumn(int column, StructField field, ColumnVector vector) {
    List<StructField> fields = new ArrayList<>(getSchema.fields());
    List<ColumnVector> vectors = new ArrayList<>(columns);
    fields.add(column, field);
    vectors.add(column, vector);
    return new ActionBatch(new StructType(fields), vectors, getSize);
  }

  @Override
  public ColumnarBatch withDeletedColumnAt(int column) {
    List<StructField> fields = new ArrayList<>(getSchema.fields());
    List<ColumnVector> vectors = new ArrayList<>(columns);
    fields.remove(column);
    vectors.remove(column);
    return new ActionBatch(new StructType(fields), vectors, getSize);
  }
}
