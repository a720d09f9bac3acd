package dev.tarn.format;

import dev.tarn.api.StructType;
import dev.tarn.store.DataFile;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One way of keeping rows in files. Implementations hold no state. The engine reads and writes
 * Parquet itself; every other format is a {@link RowFormat}.
 */
public interface Format {
  /** Returns the short name for messages, such as {@code csv}. */
  String name();

  /** Refuses, by name, an option that is malformed or that would have no effect. */
  void checkOptions(FormatContext context);

  /** Refuses columns that the files cannot hold. */
  void checkSchema(StructType schema, FormatContext context);

  /** Returns whether files are matched to columns by position, and not by name. */
  default boolean isPositional() {
    return false;
  }

  /**
   * Returns options that the files call for and the user did not give, with a warning for each.
   *
   * @param declared the data columns that the user listed, or none if they are to be inferred
   */
  default Map<String, String> detectOptions(
      List<DataFile> files, StructType declared, FormatContext context) {
    return Map.of();
  }

  /** Returns the columns of the files, or nothing if the files do not tell. */
  Optional<StructType> inferSchema(List<DataFile> files, FormatContext context);

  /** Returns the names of those of a file's columns and nested fields that have field ids. */
  default Map<Integer, String> fieldNames(DataFile file) throws IOException {
    return Map.of();
  }

  /**
   * Refuses a file that holds more than these columns can carry into its replacement. What only its
   * records show is for the reader to refuse; see {@link FormatContext#rewriting}.
   */
  default void checkRewritable(DataFile file, List<FileColumn> columns, RewriteCheck rewriting)
      throws IOException {}

  /** Returns whether Spark's reader of this name gives the same rows, as far as a sample shows. */
  default boolean sparkReadsAlike(FileScan scan) {
    return false;
  }

  /** Returns the end of a new file's name, such as {@code .csv.gz}. */
  String extension(FormatContext context);
}
