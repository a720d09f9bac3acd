package dev.tarn.planner.rel;

import dev.tarn.expression.ColumnRef;
import dev.tarn.format.FileFact;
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

  /** The columns are those of the source, and then every {@link FileFact} or none. */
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
      FileScan listed = source.scan(filter);
      boolean hasFacts = rowType.getFieldCount() > source.schema().fields().size();
      files = hasFacts ? FileFact.addTo(listed, source.isReadByHive()) : listed;
    }
    return files;
  }

  @Override
  public <R> R accept(LeafVisitor<R> visitor) {
    return visitor.visit(this);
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
