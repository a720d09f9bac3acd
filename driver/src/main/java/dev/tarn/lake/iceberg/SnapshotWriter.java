package dev.tarn.lake.iceberg;

import com.google.common.util.concurrent.MoreExecutors;
import dev.tarn.lake.LogChange;
import dev.tarn.table.Verb;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.UnicodeUtil;

/** Adds the snapshot of a change to a table's metadata. Conflicts have been ruled out before. */
record SnapshotWriter(IcebergVersion version, MetadataHolder holder, LogChange change) {
  void write() {
    Table table = holder.table();
    MetricsConfig config = MetricsConfig.forTable(table);
    List<DataFile> added =
        change.added().stream().map(file -> describe(file, table, config)).toList();
    // A table that replaces another starts without a current snapshot.
    List<DataFile> removed =
        change.verb() != Verb.CREATE && change.newest() instanceof IcebergVersion newest
            ? change.removed().stream()
                .map(file -> newest.files(change.settings()).find(file).orElseThrow().entry())
                .toList()
            : List.of();
    if (removed.isEmpty() && !added.isEmpty()) {
      AppendFiles append = table.newAppend();
      added.forEach(append::appendFile);
      commit(append);
    } else if (!removed.isEmpty() && change.verb() == Verb.OPTIMIZE) {
      RewriteFiles rewrite =
          table.newRewrite().validateFromSnapshot(table.currentSnapshot().snapshotId());
      removed.forEach(rewrite::deleteFile);
      added.forEach(rewrite::addFile);
      commit(rewrite);
    } else if (!removed.isEmpty()) {
      OverwriteFiles overwrite = table.newOverwrite();
      removed.forEach(overwrite::deleteFile);
      added.forEach(overwrite::addFile);
      commit(overwrite);
    }
  }

  private static void commit(SnapshotUpdate<?> update) {
    ExecutorService thisThread = MoreExecutors.newDirectExecutorService();
    update.scanManifestsWith(thisThread);
    update.writeManifestsWith(thisThread, 1);
    update.set("engine-name", "tarn");
    update.commit();
  }

  private DataFile describe(LogChange.NewFile file, Table table, MetricsConfig config) {
    DataFiles.Builder entry =
        DataFiles.builder(table.spec())
            .withPath(holder.io().pathOf(file.location()))
            .withFormat(FileFormat.PARQUET)
            .withFileSizeInBytes(file.size())
            .withMetrics(metrics(file, config));
    return (table.spec().fields().isEmpty()
            ? entry
            : entry.withPartition(
                version.partitioning(table.spec().specId()).stored(file.partition())))
        .build();
  }

  private Metrics metrics(LogChange.NewFile file, MetricsConfig config) {
    Map<Integer, Long> sizes = new HashMap<>();
    Map<Integer, Long> values = new HashMap<>();
    Map<Integer, Long> nulls = new HashMap<>();
    Map<Integer, Long> nans = new HashMap<>();
    Map<Integer, ByteBuffer> lower = new HashMap<>();
    Map<Integer, ByteBuffer> upper = new HashMap<>();
    file.figures()
        .forEach(
            (name, figures) -> {
              Types.NestedField column = version.schema().asStruct().field(name);
              int id = column.fieldId();
              MetricsModes.MetricsMode mode = config.columnMode(id);
              sizes.put(id, figures.bytes());
              if (mode instanceof MetricsModes.None) {
                return;
              }
              values.put(id, file.rows());
              nulls.put(id, figures.nulls());
              Object least = figures.least();
              Object greatest = figures.greatest();
              if (least instanceof Double || least instanceof Float) {
                nans.put(id, 0L);
              }
              if (mode instanceof MetricsModes.Truncate cut
                  && least instanceof String low
                  && greatest instanceof String high) {
                least = UnicodeUtil.truncateStringMin(low, cut.length());
                greatest = UnicodeUtil.truncateStringMax(high, cut.length());
              }
              if (!(mode instanceof MetricsModes.Counts) && least != null && greatest != null) {
                lower.put(id, Conversions.toByteBuffer(column.type(), signedZero(least, -1)));
                upper.put(id, Conversions.toByteBuffer(column.type(), signedZero(greatest, 1)));
              }
            });
    return new Metrics(file.rows(), sizes, values, nulls, nans, lower, upper);
  }

  /** Iceberg sorts the negative zero before the other, where a footer may have either for both. */
  private static Object signedZero(Object bound, int sign) {
    if (bound instanceof Double number && number == 0) {
      return Math.copySign(0d, sign);
    }
    return bound instanceof Float number && number == 0 ? (Object) Math.copySign(0f, sign) : bound;
  }
}
