package dev.tarn.format.avro;

import dev.tarn.format.Batch;
import dev.tarn.format.FileColumn;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Decodes a file's records straight into a batch. */
final class RowDecoder {
  private final FieldDecoder[] fields;
  private final Map<Integer, @Nullable Object> absentValues = new HashMap<>();

  RowDecoder(Schema stored, List<FileColumn> columns, Optional<Schema> table, Decoders decoders) {
    RecordPlan plan =
        RecordPlan.of(
            stored, table, FileColumn.row(columns).names(), decoders.file(), decoders.settings());
    fields =
        stored.getFields().stream()
            .map(field -> new FieldDecoder(field, plan, columns, decoders))
            .toArray(FieldDecoder[]::new);
    for (int target : plan.absent()) {
      FileColumn column = columns.get(target);
      absentValues.put(
          target,
          column.whenAbsent() != null
              ? column.whenAbsent()
              : plan.defaultValue(target, column.type()));
    }
  }

  void decode(Block in, Batch batch, int row) throws IOException {
    for (FieldDecoder field : fields) {
      field.decode(in, batch, row);
    }
  }

  /** Fills the columns that the file lacks. */
  void complete(Batch batch, int rows) {
    absentValues.forEach(
        (column, value) -> IntStream.range(0, rows).forEach(row -> batch.set(column, row, value)));
  }
}
