package dev.tarn.lake.delta;

import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.format.DeletedRows;
import dev.tarn.lake.DeletedPositions;
import dev.tarn.lake.LakeAccess;
import dev.tarn.lake.LogPartition;
import dev.tarn.lake.LoggedFile;
import dev.tarn.lake.Shape;
import dev.tarn.storage.partition.Bounds;
import dev.tarn.store.DataFile;
import dev.tarn.store.Location;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import io.delta.kernel.internal.util.VectorUtils;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A file that a Delta log has added and not removed. */
final class DeltaFile implements LoggedFile {
  private final DeltaLog log;
  private final Shape shape;
  private final List<ColumnDefinition> partitionColumns;
  private final AddFile action;
  private final DataFile file;
  private final List<@Nullable Object> partitionValues = new ArrayList<>();
  private final @Nullable DeletionVectorDescriptor vector;
  private final Map<String, Bounds> known = new ConcurrentHashMap<>(2);

  DeltaFile(DeltaLog log, DeltaRules rules, AddFile action, ZoneId zone) {
    this.log = log;
    this.action = action;
    shape = rules.shape();
    partitionColumns = rules.partitionColumns();
    vector = action.getDeletionVector().orElse(null);
    Location location = log.engine().files().ofAction(action.getPath());
    // An empty file is a damaged one, which a reader must meet.
    file =
        DataFile.logged(
            log.access().files().storeOf(location),
            location,
            Math.max(1, action.getSize()),
            TimeUnit.MILLISECONDS.toNanos(action.getModificationTime()),
            vector == null ? "" : vector.getUniqueId());
    Map<String, String> texts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    texts.putAll(VectorUtils.toJavaMap(action.getPartitionValues()));
    partitionColumns.forEach(
        column ->
            partitionValues.add(
                PartitionText.parse(texts.get(column.storedName()), column.type(), zone)));
  }

  AddFile action() {
    return action;
  }

  @Override
  public DataFile file() {
    return file;
  }

  @Override
  public List<@Nullable Object> partitionValues() {
    return partitionValues;
  }

  @Override
  public LogPartition partition() {
    return new LogPartition(0, partitionValues);
  }

  @Override
  public @Nullable DeletedRows deleted() {
    DeletionVectorDescriptor stored = vector;
    return stored == null ? null : () -> LakeAccess.remembered(file, () -> load(stored));
  }

  @Override
  public Bounds bounds(String name) {
    return known.computeIfAbsent(
        name,
        unused -> {
          if (!shape.names().contains(name)) {
            return Bounds.UNKNOWN;
          }
          ColumnDefinition column = shape.column(name);
          int key = partitionColumns.indexOf(column);
          return key >= 0
              ? Bounds.exactly(partitionValues.get(key))
              : action
                  .getStatsJson()
                  .map(statistics -> DeltaStatistics.bounds(statistics, column))
                  .orElse(Bounds.UNKNOWN);
        });
  }

  private DeletedPositions load(DeletionVectorDescriptor stored) {
    DeletedPositions rows = new DeletedPositions();
    LongStream.of(
            log.replaying(
                () ->
                    DeletionVectorUtils.loadNewDvAndBitmap(log.engine(), KernelFiles.ROOT, stored)
                        ._2
                        .toArray()))
        .forEach(rows::add);
    return rows;
  }
}
