package dev.tarn.format.parquet;

import dev.tarn.api.Condition;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/**
 * One uncompressed page of a column chunk, for the little that the engine cannot decode.
 *
 * @param valuesStart where the values follow the levels
 */
record Page(PageHeader header, byte[] bytes, int valuesStart) {
  static List<Page> all(byte[] chunk, CompressionCodec codec, SchemaTree.Leaf leaf)
      throws IOException {
    List<Page> pages = new ArrayList<>();
    InputStream in = new ByteArrayInputStream(chunk);
    while (in.available() > 0) {
      PageHeader header = Util.readPageHeader(in);
      byte[] stored = in.readNBytes(header.getCompressed_page_size());
      DataPageHeaderV2 second = header.getData_page_header_v2();
      int plain =
          second == null
              ? 0
              : second.getRepetition_levels_byte_length()
                  + second.getDefinition_levels_byte_length();
      byte[] bytes = Arrays.copyOf(stored, header.getUncompressed_page_size());
      if (plain < bytes.length && (second == null || second.isIs_compressed())) {
        decompress(codec, stored, plain, bytes);
      }
      int start = plain;
      for (int i = 0; header.isSetData_page_header() && i < leaf.levelKinds(); i++) {
        start +=
            Integer.BYTES + ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(start);
      }
      pages.add(new Page(header, bytes, start));
    }
    return pages;
  }

  /** Returns how the values are laid out. Those of a dictionary are plain. */
  Encoding encoding() {
    return header.isSetData_page_header()
        ? header.getData_page_header().getEncoding()
        : header.isSetData_page_header_v2()
            ? header.getData_page_header_v2().getEncoding()
            : Encoding.PLAIN;
  }

  private static void decompress(CompressionCodec codec, byte[] stored, int from, byte[] bytes)
      throws IOException {
    switch (codec) {
      case UNCOMPRESSED -> {}
      case SNAPPY -> decompress(new SnappyDecompressor(), stored, from, bytes);
      case ZSTD -> decompress(new ZstdDecompressor(), stored, from, bytes);
      case LZ4_RAW -> decompress(new Lz4Decompressor(), stored, from, bytes);
      case GZIP -> {
        try (InputStream in =
            new GZIPInputStream(new ByteArrayInputStream(stored, from, stored.length - from))) {
          in.readNBytes(bytes, from, bytes.length - from);
        }
      }
      default ->
          throw Condition.NOT_SUPPORTED.error(
              "Tarn cannot read this column's encoding under the Parquet codec "
                  + codec
                  + ". Write the file with snappy or zstd.");
    }
  }

  private static void decompress(Decompressor codec, byte[] stored, int from, byte[] bytes) {
    codec.decompress(stored, from, stored.length - from, bytes, from, bytes.length - from);
  }
}
