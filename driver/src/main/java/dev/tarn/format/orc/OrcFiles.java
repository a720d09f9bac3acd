package dev.tarn.format.orc;

import dev.tarn.format.FormatErrors;
import dev.tarn.store.DataFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.orc.CompressionKind;
import org.apache.orc.InMemoryKeystore;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.apache.orc.util.StreamWrapperFileSystem;

/**
 * Opens ORC files on plain streams. Hadoop's local file system would start shell commands, write
 * checksum files and refuse some names.
 */
final class OrcFiles {

  private static final List<String> TRANSACTIONAL_COLUMNS =
      List.of("operation", "originalTransaction", "bucket", "rowId", "currentTransaction", "row");

  /** Given no keys at all, ORC would look for some through the application's class loader. */
  private static final InMemoryKeystore NO_KEYS = new InMemoryKeystore();

  /** ORC asks for a path even when it is given the stream. */
  private static final Path ANY_NAME = new Path("/file.orc");

  private OrcFiles() {}

  /** Returns a fact from a file's footer. */
  static <T> T inspect(DataFile file, Function<Reader, T> fact) throws IOException {
    try (Input input = new Input(file)) {
      return fact.apply(open(file, input, false));
    }
  }

  /**
   * Returns a reader that holds nothing open but the input, and leaves dates as they are stored.
   *
   * @param inUtc whether a timestamp without a zone is taken to be in UTC, and not in the JVM's
   */
  static Reader open(DataFile file, Input input, boolean inUtc) throws IOException {
    Configuration configuration = new Configuration(false);

    OrcFile.ReaderOptions options =
        OrcFile.readerOptions(configuration)
            .useUTCTimestamp(inUtc)
            .maxLength(file.size())
            .setKeyProvider(NO_KEYS)
            .filesystem(
                new StreamWrapperFileSystem(
                    new FSDataInputStream(input), ANY_NAME, file.size(), configuration));
    Reader reader = OrcFile.createReader(ANY_NAME, options);
    options.convertToProlepticGregorian(reader.writerUsedProlepticGregorian());
    if (reader.getSchema().getCategory() != TypeDescription.Category.STRUCT) {
      throw FormatErrors.unreadable(file, "Its rows are not structs, so it has no columns.");
    } else if (reader.getSchema().getFieldNames().equals(TRANSACTIONAL_COLUMNS)) {
      throw FormatErrors.unreadable(
          file,
          "It belongs to a transactional Hive table. Copy that table into a plain one with Hive.");
    } else if (reader.getFileTail().getFooter().hasEncryption()) {
      throw FormatErrors.unreadable(file, "It has encrypted columns, which Tarn does not read.");
    }
    return reader;
  }

  static Writer create(OutputStream output, TypeDescription schema, OrcOptions options)
      throws IOException {
    Configuration configuration = new Configuration(false);
    options.tuning().forEach(configuration::set);
    OrcFile.WriterOptions writing =
        OrcFile.writerOptions(configuration)
            .setSchema(schema)
            .compress(CompressionKind.valueOf(options.codec()))
            .blockPadding(false)
            .setKeyProvider(NO_KEYS);

    FSDataOutputStream stream = new FSDataOutputStream(new BufferedOutputStream(output), null);
    writing.physicalWriter(new PhysicalFsWriter(stream, writing, new WriterEncryptionVariant[0]));
    // ORC shares out its memory among the open writers by their names.
    return new WriterImpl(null, new Path("/" + UUID.randomUUID()), writing);
  }

  /** A file as the kind of stream that ORC reads. */
  static final class Input extends FSInputStream {
    private final SeekableByteChannel channel;
    private final InputStream bytes;

    Input(DataFile file) throws IOException {
      channel = file.open();
      bytes = Channels.newInputStream(channel);
    }

    @Override
    public void seek(long position) throws IOException {
      channel.position(position);
    }

    @Override
    public long getPos() throws IOException {
      return channel.position();
    }

    @Override
    public boolean seekToNewSource(long position) {
      return false;
    }

    @Override
    public int read() throws IOException {
      return bytes.read();
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      return bytes.read(target, offset, length);
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }
}
