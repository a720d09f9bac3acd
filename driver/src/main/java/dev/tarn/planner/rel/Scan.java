package dev.tarn.planner.rel;

import dev.tarn.expression.ColumnRef;
import dev.tarn.format.FileScan;
import dev.tarn.format.FileSource;
import dev.tarn.format.PartitionFilter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a table's files. Nothing is listed until an engine asks. */
public final class Scan extends Leaf {
  private final FileSource source;
  private PartitionFilter filter = PartitionFilter.ALL;
  private @Nullable FileScan files;

  public Scan(FileSource source, List<ColumnRef> columns) {
    super(columns);
    this.source = source;
  }

  public FileSource source() {
    return source;
  }

  /** Skips partitions that the filters above this scan would reject. They still apply. */
  public void prune(PartitionFilter newFilter) {
    filter = newFilter;
  }

  public FileScan files() {
    if (files == null) {
      files = source.scan(filter);
    }
    return files;
  }

  @Override
  String describe() {
    return source.location()
        + (source.partitionColumnCount() == 0
            ? ""
            : ", " + files().partitionsKept() + " partition(s)")
        + ", "
        + files().files().size()
        + " file(s)";
  }
}
