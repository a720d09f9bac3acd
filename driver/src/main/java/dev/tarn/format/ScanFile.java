package dev.tarn.format;

import dev.tarn.storage.partition.FileFigures;
import dev.tarn.storage.partition.PartitionFilter;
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
    @Nullable DeletedRows deleted,
    FileFigures figures) {
  public ScanFile(DataFile file, FileEncoding encoding, List<@Nullable Object> partitionValues) {
    this(file, encoding, partitionValues, null, FileFigures.UNKNOWN);
  }

  public ScanFile with(FileEncoding newEncoding, List<@Nullable Object> newValues) {
    return new ScanFile(file, newEncoding, newValues, deleted, figures);
  }

  /** Returns the file without these rows either. */
  public ScanFile without(LongPredicate rows) {
    DeletedRows earlier = deleted;
    return new ScanFile(
        file,
        encoding,
        partitionValues,
        () -> earlier == null ? rows : rows.or(earlier.load()),
        figures);
  }

  public boolean passes(PartitionFilter filter) {
    return filter.keeps(partitionValues) && filter.figures().test(figures);
  }

  ScanFile loaded() {
    if (deleted == null) {
      return this;
    }
    LongPredicate rows = deleted.load();
    return new ScanFile(file, encoding, partitionValues, () -> rows, figures);
  }
}
