package dev.tarn.format;

import dev.tarn.store.DataFile;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A data file with all that an engine needs to read it.
 *
 * @param partitionValues those of the partition columns, for all of the file's rows; {@link
 *     FileFact#ROW_INDEX} among them stands for each row's own index in the file
 */
public record ScanFile(
    DataFile file,
    FileEncoding encoding,
    List<@Nullable Object> partitionValues,
    @Nullable DeletedRows deleted) {
  public ScanFile(DataFile file, FileEncoding encoding, List<@Nullable Object> partitionValues) {
    this(file, encoding, partitionValues, null);
  }

  public ScanFile with(FileEncoding newEncoding, List<@Nullable Object> newValues) {
    return new ScanFile(file, newEncoding, newValues, deleted);
  }

  /** Returns the file without these rows either. */
  public ScanFile without(LongPredicate rows) {
    DeletedRows earlier = deleted;
    return new ScanFile(
        file, encoding, partitionValues, () -> earlier == null ? rows : rows.or(earlier.load()));
  }
}
