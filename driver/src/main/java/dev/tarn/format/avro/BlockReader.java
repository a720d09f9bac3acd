package dev.tarn.format.avro;

import dev.tarn.api.StructType;
import dev.tarn.format.Batch;
import dev.tarn.format.BatchReader;
import dev.tarn.format.FileColumn;
import dev.tarn.format.FormatErrors;
import dev.tarn.format.Scanner;
import dev.tarn.format.binary.FileCalendar;
import dev.tarn.store.DataFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;

/** Reads some columns of the blocks that start in one range of a file's bytes. */
final class BlockReader implements BatchReader {

  private static final long SPLIT_BYTES = 8 << 20;

  /** A count, a size and the marker. */
  private static final int SMALLEST_BLOCK = 2 + DataFileConstants.SYNC_SIZE;

  private final long end;
  private final DataFileReader<Object> container;
  private final RowDecoder decoder;
  private Block block = new Block(ByteBuffer.allocate(0));
  private long rowsLeftInBlock;

  static StructType columns(DataFile file) throws IOException {
    try (DataFileReader<Object> container = open(file)) {
      return AvroTypes.row(record(container, file));
    }
  }

  static Map<Integer, String> fieldNames(DataFile file) throws IOException {
    try (DataFileReader<Object> container = open(file)) {
      Map<Integer, String> names = new HashMap<>();
      AvroTypes.addFieldNames(record(container, file), names);
      return names;
    }
  }

  static List<Scanner.Split> splits(DataFile file, List<FileColumn> columns, AvroOptions options) {
    return LongStream.iterate(0, start -> start < file.size(), start -> start + SPLIT_BYTES)
        .<Scanner.Split>mapToObj(start -> () -> new BlockReader(file, start, columns, options))
        .toList();
  }

  private BlockReader(DataFile file, long start, List<FileColumn> columns, AvroOptions options)
      throws IOException {
    end = start + SPLIT_BYTES;
    container = open(file);
    try {
      decoder =
          new RowDecoder(
              record(container, file),
              columns,
              options.declared(),
              new Decoders(file.location(), calendar(container, options), options.settings()));
      container.sync(start);
    } catch (IOException | RuntimeException e) {
      container.close();
      throw e;
    }
  }

  private static DataFileReader<Object> open(DataFile file) throws IOException {
    ChannelInput input = new ChannelInput(file.open());
    try {
      return new DataFileReader<>(input, new GenericDatumReader<>());
    } catch (IOException | RuntimeException e) {
      input.close();
      throw e;
    }
  }

  private static Schema record(DataFileReader<Object> container, DataFile file) {
    if (container.getSchema().getType() != Schema.Type.RECORD) {
      throw FormatErrors.unreadable(file, "Its rows are not records, so it has no columns.");
    }
    return container.getSchema();
  }

  private static FileCalendar calendar(DataFileReader<Object> container, AvroOptions options) {
    Map<String, String> metadata =
        container.getMetaKeys().stream()
            .collect(Collectors.toMap(key -> key, container::getMetaString));
    // Hive has stated its calendar since 3.1.3.
    boolean gregorian = Boolean.parseBoolean(metadata.get("writer.proleptic"));
    return FileCalendar.stated(
        FileCalendar.Scope.DATETIME,
        metadata,
        gregorian ? FileCalendar.GREGORIAN : options.unstated());
  }

  @Override
  public int read(Batch batch) throws IOException {
    int rows = 0;
    while (rows < batch.capacity() && (rowsLeftInBlock > 0 || nextBlock())) {
      decoder.decode(block, batch, rows++);
      rowsLeftInBlock--;
    }
    decoder.complete(batch, rows);
    return rows;
  }

  private boolean nextBlock() throws IOException {
    if (!block.values().isEnd()) {
      throw new IOException("A block's size does not match its rows");
    }
    while (!container.pastSync(end)) {
      if (container.hasNext()) {
        rowsLeftInBlock = container.getBlockCount();
        block = new Block(container.nextBlock());
        return true;
      }
      // Avro takes both a block of no rows and one that is cut short for the end of the file.
      long start = container.previousSync();
      boolean isEmpty = container.getBlockCount() == 0;
      container.sync(start);
      if (!isEmpty || container.previousSync() - start < SMALLEST_BLOCK) {
        throw new EOFException("The last block is incomplete");
      }
    }
    return false;
  }

  @Override
  public void close() throws IOException {
    container.close();
  }
}
