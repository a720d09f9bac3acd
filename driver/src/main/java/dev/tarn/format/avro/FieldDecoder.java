package dev.tarn.format.avro;

import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.Quoting;
import dev.tarn.format.Batch;
import dev.tarn.format.FileColumn;
import dev.tarn.format.binary.FileCalendar;
import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import org.apache.avro.Schema;

/**
 * Decodes one field of a file's records into a batch, or skips it. This runs for every stored
 * value, so the common types go through one switch and are never boxed.
 */
final class FieldDecoder {
  private static final int MAX_LONG_DIGITS = 18;
  private static final int NO_BRANCH = -1;
  private static final int VARIABLE_SIZE = -1;

  private enum Route {
    SKIP_INTEGER,
    SKIP_BYTES,
    SKIP_OTHER,
    INT,
    LONG,
    DATE,
    FLOAT,
    DOUBLE,
    TEXT,
    SMALL_DECIMAL,
    OBJECT
  }

  private final int target;
  private final Schema schema;
  private final int valueBranch;
  private final Route route;
  private final int fixedSize;
  private final long decimalLimit;
  private final FileCalendar calendar;
  private final Decoders.ValueDecoder objects;

  FieldDecoder(Schema.Field field, RecordPlan plan, List<FileColumn> columns, Decoders decoders) {
    Schema stored = field.schema();
    boolean optional =
        stored.isUnion() && stored.getTypes().size() == 2 && AvroTypes.branches(stored).size() == 1;
    schema = optional ? AvroTypes.branches(stored).get(0) : stored;
    valueBranch = optional ? stored.getTypes().indexOf(schema) : NO_BRANCH;
    target = plan.targets()[field.pos()];
    calendar = decoders.calendar();
    fixedSize =
        switch (schema.getType()) {
          case FIXED -> schema.getFixedSize();
          case FLOAT -> Float.BYTES;
          case DOUBLE -> Double.BYTES;
          default -> VARIABLE_SIZE;
        };
    if (target == RecordPlan.UNWANTED) {
      route = skipping(schema);
      objects = in -> null;
      decimalLimit = 0;
    } else {
      FileColumn column = columns.get(target);
      route = reading(schema, column.type());
      objects =
          decoders.of(
              schema, plan.declaredSchema(target), column.type(), Quoting.name(column.name()));
      decimalLimit =
          column.type() instanceof DecimalType decimal
              ? BigInteger.TEN.pow(decimal.precision()).longValue()
              : 0;
    }
  }

  private static Route skipping(Schema schema) {
    return switch (schema.getType()) {
      case INT, LONG, ENUM -> Route.SKIP_INTEGER;
      case STRING, BYTES, FIXED, FLOAT, DOUBLE -> Route.SKIP_BYTES;
      default -> Route.SKIP_OTHER;
    };
  }

  private static Route reading(Schema schema, DataType wanted) {
    if (!AvroTypes.isFlat(schema) || !AvroTypes.toSpark(schema).equals(wanted)) {
      return Route.OBJECT;
    }
    return switch (wanted.kind()) {
      case INT -> Route.INT;
      case BIGINT -> Route.LONG;
      case DATE -> Route.DATE;
      case FLOAT -> Route.FLOAT;
      case DOUBLE -> Route.DOUBLE;
      case STRING -> schema.getType() == Schema.Type.STRING ? Route.TEXT : Route.OBJECT;
      case DECIMAL ->
          ((DecimalType) wanted).precision() <= MAX_LONG_DIGITS
              ? Route.SMALL_DECIMAL
              : Route.OBJECT;
      default -> Route.OBJECT;
    };
  }

  void decode(Block in, Batch batch, int row) throws IOException {
    if (valueBranch != NO_BRANCH && Objects.checkIndex(in.values().readInt(), 2) != valueBranch) {
      if (target != RecordPlan.UNWANTED) {
        batch.set(target, row, null);
      }
      return;
    }
    switch (route) {
      case SKIP_INTEGER -> in.values().readLong();
      case SKIP_BYTES -> in.take(size(in));
      case SKIP_OTHER -> in.skip(schema);
      case INT -> batch.setLong(target, row, in.values().readInt());
      case LONG -> batch.setLong(target, row, in.values().readLong());
      case DATE -> batch.setLong(target, row, calendar.readDays(in.values().readInt()));
      case FLOAT -> batch.setDouble(target, row, in.values().readFloat());
      case DOUBLE -> batch.setDouble(target, row, in.values().readDouble());
      case TEXT -> {
        int size = size(in);
        batch.setUtf8(target, row, in.bytes(), in.take(size), size);
      }
      case SMALL_DECIMAL -> batch.setLong(target, row, unscaled(in));
      case OBJECT -> batch.set(target, row, objects.read(in));
    }
  }

  private int size(Block in) throws IOException {
    return fixedSize == VARIABLE_SIZE ? in.values().readInt() : fixedSize;
  }

  private long unscaled(Block in) throws IOException {
    int size = size(in);
    byte[] bytes = in.bytes();
    int start = in.take(size);
    long unscaled = bytes[start];
    for (int i = start + 1; i < start + size; i++) {
      unscaled = Math.multiplyExact(unscaled, 256L) + Byte.toUnsignedInt(bytes[i]);
    }
    if (size == 0 || unscaled <= -decimalLimit || unscaled >= decimalLimit) {
      throw new IOException("A decimal does not fit its schema");
    }
    return unscaled;
  }
}
