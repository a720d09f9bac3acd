package dev.tarn.format.avro;

import dev.tarn.api.StructType;
import dev.tarn.format.RowWriter;
import dev.tarn.format.binary.FileCalendar;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** Writes one Avro file. */
final class AvroWriter implements RowWriter {
  private final DataFileWriter<Object> container = new DataFileWriter<>(new GenericDatumWriter<>());
  private final ByteArrayOutputStream encoded = new ByteArrayOutputStream();
  private final Encoder out = EncoderFactory.get().binaryEncoder(encoded, null);
  private final Encoders.ValueEncoder encoder;

  AvroWriter(OutputStream output, StructType row, AvroOptions options) throws IOException {
    Schema schema = FileSchema.of(row, options);
    encoder = new Encoders(options.written()).of(schema, schema.getName());
    options.written().metadata(FileCalendar.Scope.DATETIME).forEach(container::setMeta);
    container.setCodec(CodecFactory.fromString(options.codec())).create(schema, output);
  }

  @Override
  public void write(@Nullable Object[] row) throws IOException {
    encoded.reset();
    encoder.write(Arrays.asList(row), out);
    out.flush();
    container.appendEncoded(ByteBuffer.wrap(encoded.toByteArray()));
  }

  @Override
  public void close() throws IOException {
    container.close();
  }
}
