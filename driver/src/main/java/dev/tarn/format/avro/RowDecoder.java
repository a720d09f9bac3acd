package dev.tarn.format.avro;

import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.Quoting;
import dev.tarn.format.Batch;
import dev.tarn.format.FileColumn;
import dev.tarn.format.binary.FileCalendar;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.Decoder;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/** Decodes a file's records straight into a batch, without boxing where the types allow. */
final class RowDecoder {
  private static final int MAX_LONG_DIGITS = 18;

  private final Decoders decoders;
  private final Step[] steps;
  private final Utf8 text = new Utf8();
  private final byte[] digits = new byte[2 * Long.BYTES];

  @FunctionalInterface
  private interface Step {
    void run(Decoder in, Batch batch, int row) throws IOException;
  }

  RowDecoder(Schema stored, List<FileColumn> columns, Optional<Schema> table, Decoders decoders) {
    this.decoders = decoders;
    RecordPlan plan =
        RecordPlan.of(
            stored,
            table,
            columns.stream().map(FileColumn::name).toList(),
            decoders.file(),
            decoders.settings());
    List<Step> all = new ArrayList<>();
    for (Schema.Field field : stored.getFields()) {
      int target = plan.targets()[field.pos()];
      Schema schema = field.schema();
      all.add(
          target == RecordPlan.UNWANTED
              ? (in, batch, row) -> GenericDatumReader.skip(schema, in)
              : column(schema, plan.declaredSchema(target), columns.get(target), target));
    }
    for (int target : plan.absent()) {
      FileColumn column = columns.get(target);
      Object value =
          column.whenAbsent() != null
              ? column.whenAbsent()
              : plan.defaultValue(target, column.type());
      all.add((in, batch, row) -> batch.set(target, row, value));
    }
    steps = all.toArray(Step[]::new);
  }

  void decode(Decoder in, Batch batch, int row) throws IOException {
    for (Step step : steps) {
      step.run(in, batch, row);
    }
  }

  private Step column(Schema stored, Optional<Schema> declared, FileColumn column, int target) {
    if (stored.isUnion() && !column.type().isNested()) {
      Step[] branches =
          stored.getTypes().stream()
              .map(branch -> column(branch, declared, column, target))
              .toArray(Step[]::new);
      return (in, batch, row) -> branches[in.readIndex()].run(in, batch, row);
    }
    boolean sameType = AvroTypes.isFlat(stored) && AvroTypes.toSpark(stored).equals(column.type());
    Step unboxed = sameType ? unboxed(stored, column.type(), target) : null;
    if (unboxed != null) {
      return unboxed;
    }
    Decoders.ValueDecoder decoder =
        decoders.of(stored, declared, column.type(), Quoting.name(column.name()));
    return (in, batch, row) -> batch.set(target, row, decoder.read(in));
  }

  private @Nullable Step unboxed(Schema stored, DataType type, int target) {
    FileCalendar calendar = decoders.calendar();
    return switch (type.kind()) {
      case INT -> (in, batch, row) -> batch.setLong(target, row, in.readInt());
      case BIGINT -> (in, batch, row) -> batch.setLong(target, row, in.readLong());
      case DATE -> (in, batch, row) -> batch.setLong(target, row, calendar.readDays(in.readInt()));
      case FLOAT -> (in, batch, row) -> batch.setDouble(target, row, in.readFloat());
      case DOUBLE -> (in, batch, row) -> batch.setDouble(target, row, in.readDouble());
      case STRING ->
          stored.getType() == Schema.Type.ENUM
              ? null
              : (in, batch, row) -> {
                in.readString(text);
                batch.setUtf8(target, row, text.getBytes(), 0, text.getByteLength());
              };
      case DECIMAL -> smallDecimal(stored, (DecimalType) type, target);
      default -> null;
    };
  }

  private @Nullable Step smallDecimal(Schema stored, DecimalType type, int target) {
    boolean fixed = stored.getType() == Schema.Type.FIXED;
    if (type.precision() > MAX_LONG_DIGITS || (fixed && stored.getFixedSize() > digits.length)) {
      return null;
    }
    long limit = BigInteger.TEN.pow(type.precision()).longValueExact();
    return (in, batch, row) -> {
      int size = fixed ? stored.getFixedSize() : in.readInt();
      in.readFixed(digits, 0, size);
      long unscaled = digits[0];
      for (int i = 1; i < size; i++) {
        unscaled = Math.multiplyExact(unscaled, 256) + Byte.toUnsignedInt(digits[i]);
      }
      if (size == 0 || unscaled <= -limit || unscaled >= limit) {
        throw new IOException("A decimal has more digits than its schema allows");
      }
      batch.setLong(target, row, unscaled);
    };
  }
}
