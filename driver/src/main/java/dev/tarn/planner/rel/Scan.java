package dev.tarn.planner.rel;

import dev.tarn.expression.ColumnRef;
import dev.tarn.format.FileFact;
import dev.tarn.format.FileScan;
import dev.tarn.format.ScanFile;
import dev.tarn.table.PartitionFilter;
import dev.tarn.table.Snapshot;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a table's files. Nothing is listed until an engine asks. */
public final class Scan extends Leaf {
  private final Snapshot source;
  private PartitionFilter filter = PartitionFilter.ALL;
  private @Nullable List<FileScan> files;

  /** The columns are those of the source, and then every {@link FileFact} or none. */
  public Scan(Snapshot source, List<ColumnRef> columns) {
    super(columns);
    this.source = source;
  }

  public Snapshot source() {
    return source;
  }

  /** Skips partitions that the filters above this scan would reject. They still apply. */
  public void prune(PartitionFilter newFilter) {
    filter = newFilter;
  }

  /** Returns the files, in groups that are read alike. */
  public List<FileScan> files() {
    if (files == null) {
      int width = source.schema().fields().size();
      List<ColumnRef> columns = Plans.columns(this);
      Stream<ScanFile> listed = source.files(filter);
      files =
          FileScan.group(
              columns.stream()
                  .skip(width - source.partitionColumnCount())
                  .map(ColumnRef::dataType)
                  .toList(),
              (columns.size() > width
                      ? listed.map(file -> FileFact.addTo(file, source.isReadByHive()))
                      : listed)
                  .toList());
    }
    return files;
  }

  @Override
  public <R> R accept(LeafVisitor<R> visitor) {
    return visitor.visit(this);
  }

  @Override
  String describe() {
    List<ScanFile> all = files().stream().flatMap(group -> group.files().stream()).toList();
    int depth = source.partitionColumnCount();
    long partitions =
        all.stream().map(file -> file.partitionValues().subList(0, depth)).distinct().count();
    return source.location()
        + (depth == 0 ? "" : ", " + partitions + " partition(s)")
        + ", "
        + all.size()
        + " file(s)";
  }
}
