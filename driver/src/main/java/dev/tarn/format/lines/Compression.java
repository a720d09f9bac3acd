package dev.tarn.format.lines;

import dev.tarn.format.FormatErrors;
import dev.tarn.store.DataFile;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.snappy.SnappyHadoopStreams;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** The codecs of text files, framed as Hadoop frames them. A file's name tells which it has. */
public enum Compression {
  NONE("", ""),
  BZIP2(".bz2", "BZip2Codec"),
  DEFLATE(".deflate", "DeflateCodec"),
  GZIP(".gz", "GzipCodec"),
  LZ4(".lz4", "Lz4Codec"),
  SNAPPY(".snappy", "SnappyCodec");

  private static final int BUFFER_SIZE = 1 << 16;

  private final String extension;
  private final String hadoopClass;

  Compression(String extension, String hadoopClass) {
    this.extension = extension;
    this.hadoopClass = "org.apache.hadoop.io.compress." + hadoopClass;
  }

  /** Returns the codec of a short name or of a Hadoop class name. */
  public static Compression named(String format, String name) {
    if (name.equalsIgnoreCase("uncompressed")) {
      return NONE;
    }
    return Stream.of(values())
        .filter(codec -> codec.name().equalsIgnoreCase(name) || codec.hadoopClass.equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                FormatErrors.unknownCodec(
                    format,
                    name,
                    Stream.of(values())
                        .map(codec -> codec.name().toLowerCase(Locale.ROOT))
                        .toList()));
  }

  public String extension() {
    return extension;
  }

  static boolean isCompressed(DataFile file) {
    return isZstandard(file) || of(file) != NONE;
  }

  static InputStream decompress(DataFile file, InputStream stored) throws IOException {
    if (isZstandard(file)) {
      return new ZstdInputStream(stored);
    }
    return switch (of(file)) {
      case NONE -> stored;
      case BZIP2 ->
          new BZip2CompressorInputStream(new BufferedInputStream(stored, BUFFER_SIZE), true);
      case DEFLATE -> new InflaterInputStream(new BufferedInputStream(stored, BUFFER_SIZE));
      case GZIP -> new GZIPInputStream(stored, BUFFER_SIZE);
      case LZ4 -> new HadoopBlocks(stored, new Lz4Decompressor());
      case SNAPPY -> new HadoopBlocks(stored, new SnappyDecompressor());
    };
  }

  OutputStream compress(OutputStream stored) throws IOException {
    return switch (this) {
      case NONE -> stored;
      case BZIP2 -> new BZip2CompressorOutputStream(stored);
      case DEFLATE -> new DeflaterOutputStream(stored);
      case GZIP -> new GZIPOutputStream(stored, BUFFER_SIZE);
      case LZ4 -> new Lz4HadoopStreams().createOutputStream(stored);
      case SNAPPY -> new SnappyHadoopStreams().createOutputStream(stored);
    };
  }

  private static Compression of(DataFile file) {
    return Stream.of(values())
        .filter(codec -> codec != NONE && endsWith(file, codec.extension))
        .findFirst()
        .orElse(endsWith(file, ".gzip") ? GZIP : NONE);
  }

  /** Spark reads Zstandard text, but has no option that writes it. */
  private static boolean isZstandard(DataFile file) {
    return endsWith(file, ".zst") || endsWith(file, ".zstd");
  }

  private static boolean endsWith(DataFile file, String extension) {
    return file.name().toLowerCase(Locale.ROOT).endsWith(extension);
  }
}
