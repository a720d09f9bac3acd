package dev.tarn.format.orc;

import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.Quoting;
import dev.tarn.format.Batch;
import dev.tarn.format.FileColumn;
import dev.tarn.format.binary.FileCalendar;
import java.util.Arrays;
import java.util.Objects;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;

/** Copies one of ORC's vectors into a column of a batch, without boxing where the types allow. */
record ColumnCopier(int column, Route route, VectorValue value, FileCalendar calendar) {
  private static final byte[] NO_BYTES = {};

  /** The setter of the batch that takes the values. */
  enum Route {
    INTEGER,
    DATE,
    DOUBLE,
    TEXT,
    OBJECT
  }

  static ColumnCopier of(
      int column, TypeDescription stored, FileColumn wanted, VectorValues values) {
    VectorValue value = values.of(stored, wanted.type(), Quoting.name(wanted.name()));
    Route route =
        OrcTypes.flat(stored)
            .filter(wanted.type()::equals)
            .map(ColumnCopier::route)
            .orElse(Route.OBJECT);
    return new ColumnCopier(column, route, value, values.calendar());
  }

  private static Route route(DataType type) {
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INT, BIGINT -> Route.INTEGER;
      case DECIMAL ->
          ((DecimalType) type).precision() <= TypeDescription.MAX_DECIMAL64_PRECISION
              ? Route.INTEGER
              : Route.OBJECT;
      case DATE -> Route.DATE;
      case FLOAT, DOUBLE -> Route.DOUBLE;
      case STRING -> Route.TEXT;
      default -> Route.OBJECT;
    };
  }

  void copy(ColumnVector vector, int rows, Batch batch) {
    if (vector instanceof LongColumnVector integers && needsNoChange(integers, rows)) {
      batch.setLongs(column, integers.vector, rows);
      return;
    }
    for (int row = 0; row < rows; row++) {
      int slot = VectorValue.slot(vector, row);
      if (VectorValue.isNull(vector, slot)) {
        batch.set(column, row, null);
        continue;
      }
      switch (route) {
        case INTEGER -> batch.setLong(column, row, ((LongColumnVector) vector).vector[slot]);
        case DATE ->
            batch.setLong(
                column, row, calendar.readDays((int) ((LongColumnVector) vector).vector[slot]));
        case DOUBLE -> batch.setDouble(column, row, ((DoubleColumnVector) vector).vector[slot]);
        case TEXT -> {
          BytesColumnVector text = (BytesColumnVector) vector;
          batch.setUtf8(
              column,
              row,
              Objects.requireNonNullElse(text.vector[slot], NO_BYTES),
              text.start[slot],
              text.length[slot]);
        }
        case OBJECT -> batch.set(column, row, value.at(vector, slot));
      }
    }
  }

  private boolean needsNoChange(LongColumnVector integers, int rows) {
    if (!integers.noNulls || integers.isRepeating) {
      return false;
    }
    return route == Route.INTEGER
        || (route == Route.DATE
            && Arrays.stream(integers.vector, 0, rows)
                .allMatch(day -> day >= FileCalendar.FIRST_COMMON_DAY));
  }
}
