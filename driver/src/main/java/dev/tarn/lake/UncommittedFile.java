package dev.tarn.lake;

import dev.tarn.format.DeletedRows;
import dev.tarn.storage.partition.Bounds;
import dev.tarn.store.DataFile;
import dev.tarn.table.Placement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A staged file, as the statements that follow in its transaction see it. */
record UncommittedFile(
    DataFile file, LogPartition partition, Placement placement, List<String> partitionColumns)
    implements LoggedFile {
  @Override
  public List<@Nullable Object> partitionValues() {
    return partitionColumns.stream()
        .<@Nullable Object>map(column -> partition.values().get(placement.keyOf(column)))
        .toList();
  }

  @Override
  public @Nullable DeletedRows deleted() {
    return null;
  }

  @Override
  public Bounds bounds(String column) {
    int key = placement.keyOf(column);
    return key < 0 ? Bounds.UNKNOWN : Bounds.exactly(partition.values().get(key));
  }
}
