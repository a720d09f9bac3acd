package dev.tarn.format.orc;

import dev.tarn.format.FormatErrors;
import dev.tarn.storage.DataFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;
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

  private OrcFiles() {}

  /** Returns a fact from a file's footer. */
  static <T> T inspect(DataFile file, Function<Reader, T> fact) throws IOException {
    try (Input input = new Input(file.path())) {
      return fact.apply(open(file, input));
    }
  }

  /**
   * Returns a reader that holds nothing open but the input, and leaves dates as they are stored.
   */
  static Reader open(DataFile file, Input input) throws IOException {
    Configuration configuration = new Configuration(false);
    var path = hadoopPath(file.path());
    OrcFile.ReaderOptions options =
        OrcFile.readerOptions(configuration)
            .maxLength(file.size())
            .setKeyProvider(NO_KEYS)
            .filesystem(
                new StreamWrapperFileSystem(
                    new FSDataInputStream(input), path, file.size(), configuration));
    Reader reader = OrcFile.createReader(path, options);
    options.convertToProlepticGregorian(reader.writerUsedProlepticGregorian());
    if (reader.getSchema().getCategory() != TypeDescription.Category.STRUCT) {
      throw FormatErrors.unreadable(file.path(), "Its rows are not structs, so it has no columns.");
    } else if (reader.getSchema().getFieldNames().equals(TRANSACTIONAL_COLUMNS)) {
      throw FormatErrors.unreadable(
          file.path(),
          "It belongs to a transactional Hive table. Copy that table into a plain one with Hive.");
    } else if (reader.getFileTail().getFooter().hasEncryption()) {
      throw FormatErrors.unreadable(
          file.path(), "It has encrypted columns, which Tarn does not read.");
    }
    return reader;
  }

  static Writer create(Path file, OutputStream output, TypeDescription schema, OrcOptions options)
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
    return new WriterImpl(null, hadoopPath(file), writing);
  }

  private static org.apache.hadoop.fs.Path hadoopPath(Path file) {
    return new org.apache.hadoop.fs.Path(file.toUri());
  }

  /** A local file as the kind of stream that ORC reads. */
  static final class Input extends FSInputStream {
    private final RandomAccessFile file;

    Input(Path path) throws IOException {
      file = new RandomAccessFile(path.toFile(), "r");
    }

    @Override
    public void seek(long position) throws IOException {
      file.seek(position);
    }

    @Override
    public long getPos() throws IOException {
      return file.getFilePointer();
    }

    @Override
    public boolean seekToNewSource(long position) {
      return false;
    }

    @Override
    public int read() throws IOException {
      return file.read();
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      return file.read(bytes, offset, length);
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
