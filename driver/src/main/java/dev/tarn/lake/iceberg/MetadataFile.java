package dev.tarn.lake.iceberg;

import dev.tarn.store.Entry;
import dev.tarn.store.Location;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.inmemory.InMemoryOutputFile;
import org.jspecify.annotations.Nullable;

/** A file with one version of a table's metadata. The one with the highest number is current. */
record MetadataFile(Entry entry, long number) {
  private static final Pattern NAME =
      Pattern.compile(
          "(?:v(\\d{1,18})|(\\d{1,18})-[^.]+)(?:(?:\\.gz)?\\.metadata\\.json|\\.metadata\\.json\\.gz)");

  /** Returns the number in a name, or -1 if it is no metadata file's. */
  static long numberOf(String name) {
    if (!name.contains(".metadata.json")) {
      return -1;
    }
    Matcher parts = NAME.matcher(name);
    return parts.matches()
        ? Long.parseLong(Objects.requireNonNullElse(parts.group(1), parts.group(2)))
        : -1;
  }

  /**
   * Returns the name that every writer without a catalog would take next, so that only one of them
   * gets it.
   */
  static Location next(Location folder, @Nullable MetadataFile previous, TableMetadata metadata) {
    return folder.child(
        "v"
            + (previous == null ? 1 : previous.number + 1)
            + TableMetadataParser.getFileExtension(
                metadata.property(
                    TableProperties.METADATA_COMPRESSION,
                    TableProperties.METADATA_COMPRESSION_DEFAULT)));
  }

  static byte[] bytesOf(TableMetadata metadata, Location file) {
    InMemoryOutputFile bytes = new InMemoryOutputFile(file.name());
    TableMetadataParser.write(metadata, bytes);
    return bytes.toByteArray();
  }

  /** Returns the highest number among the names of one kind, or 0. */
  static long highest(List<MetadataFile> files, boolean ofCatalog) {
    return files.stream()
        .filter(file -> file.isOfCatalog() == ofCatalog)
        .mapToLong(MetadataFile::number)
        .max()
        .orElse(0);
  }

  /** Catalogs give their files random names, and keep elsewhere which one is current. */
  static boolean isOfCatalog(String name) {
    return !name.startsWith("v");
  }

  boolean isOfCatalog() {
    return isOfCatalog(entry.name());
  }
}
