package dev.tarn.format.avro;

import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.format.binary.FileCalendar;
import dev.tarn.value.DateTimes;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;

/** Decodes a flat value that is not NULL, as the type that its own schema stands for. */
@FunctionalInterface
interface FlatDecoder {
  Object read(Decoder in) throws IOException;

  static FlatDecoder of(Schema schema, DataType type, FileCalendar calendar) {
    long unit = AvroTypes.countsMillis(schema) ? DateTimes.MICROS_PER_MILLI : 1;
    return switch (type.kind()) {
      case BOOLEAN -> Decoder::readBoolean;
      case INT, YEAR_MONTH_INTERVAL -> Decoder::readInt;
      case BIGINT, DAY_TIME_INTERVAL -> Decoder::readLong;
      case FLOAT -> Decoder::readFloat;
      case DOUBLE -> Decoder::readDouble;
      case DATE -> in -> calendar.readDays(in.readInt());
      case TIMESTAMP -> in -> calendar.readMicros(Math.multiplyExact(in.readLong(), unit));
      case TIMESTAMP_NTZ -> in -> Math.multiplyExact(in.readLong(), unit);
      case STRING ->
          schema.getType() == Schema.Type.ENUM
              ? in -> schema.getEnumSymbols().get(in.readEnum())
              : Decoder::readString;
      case BINARY -> in -> bytes(schema, in);
      case DECIMAL -> in -> decimal(bytes(schema, in), (DecimalType) type);
      default -> throw new IllegalArgumentException("Not a flat Avro type: " + type);
    };
  }

  private static byte[] bytes(Schema schema, Decoder in) throws IOException {
    if (schema.getType() == Schema.Type.BYTES) {
      return in.readBytes(null).array();
    }
    byte[] bytes = new byte[schema.getFixedSize()];
    in.readFixed(bytes);
    return bytes;
  }

  private static BigDecimal decimal(byte[] unscaled, DecimalType type) throws IOException {
    BigDecimal value = new BigDecimal(new BigInteger(unscaled), type.scale());
    if (value.precision() > type.precision()) {
      throw new IOException("A decimal has more digits than its schema allows");
    }
    return value;
  }
}
