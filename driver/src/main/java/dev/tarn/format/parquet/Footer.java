package dev.tarn.format.parquet;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import dev.tarn.format.FormatErrors;
import dev.tarn.store.DataFile;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.SchemaElement;

/**
 * What a Parquet file says about how to read it. Files with equal footers are read alike.
 *
 * @param sparkMetadata the key-value metadata that Spark's readers act on
 * @param quirks by the place of their column
 * @param fieldNames by field id
 */
public record Footer(
    StoredType.Group row,
    Map<String, String> sparkMetadata,
    Map<Integer, Set<Quirk>> quirks,
    Map<Integer, String> fieldNames) {
  private static final int MAX_CACHED_FILES = 100_000;
  private static final Cache<DataFile, Footer> CACHE =
      CacheBuilder.newBuilder().maximumSize(MAX_CACHED_FILES).softValues().build();

  /** A table's files mostly share one footer, so a cached file costs little more than its path. */
  private static final Interner<Footer> SHARED = Interners.newWeakInterner();

  public static Footer of(DataFile file) {
    Footer footer = CACHE.getIfPresent(file);
    if (footer == null) {
      footer = SHARED.intern(read(file));
      CACHE.put(file, footer);
    }
    return footer;
  }

  public static long rowCount(SeekableByteChannel file) throws IOException {
    return new FooterBytes(file).read(true).getNum_rows();
  }

  private static Footer read(DataFile file) {
    try (SeekableByteChannel channel = file.open()) {
      FileMetaData footer = new FooterBytes(channel).read(false);
      Map<String, String> sparkMetadata = new HashMap<>();
      for (KeyValue entry :
          Objects.requireNonNullElse(footer.getKey_value_metadata(), List.<KeyValue>of())) {
        if (entry.getKey().startsWith("org.apache.spark.")) {
          sparkMetadata.put(entry.getKey(), Objects.requireNonNullElse(entry.getValue(), ""));
        }
      }
      SchemaTree root = SchemaTree.of(footer.getSchema());
      return new Footer(
          root.group(),
          Map.copyOf(sparkMetadata),
          Quirk.find(root, footer.getRow_groups()),
          footer.getSchema().stream()
              .skip(1)
              .filter(SchemaElement::isSetField_id)
              .collect(
                  Collectors.toMap(
                      SchemaElement::getField_id,
                      SchemaElement::getName,
                      (outer, inner) -> outer)));
    } catch (IOException | RuntimeException e) {
      // Thrift meets some damage with unchecked exceptions.
      throw FormatErrors.damaged(file, "parquet", e);
    }
  }
}
