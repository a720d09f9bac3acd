package dev.tarn.lake.delta;

import dev.tarn.api.SimpleType;
import dev.tarn.lake.FileIndex;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Checkpoint;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.actions.AddFile;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One committed version of a log. Its files are replayed when they are first needed. */
final class DeltaSnapshot {
  private final DeltaLog log;
  private final SnapshotImpl replay;
  private final DeltaRules rules;
  private final Map<ZoneId, FileIndex<DeltaFile>> files = new HashMap<>();

  DeltaSnapshot(DeltaLog log, SnapshotImpl replay) {
    this.log = log;
    this.replay = replay;
    DeltaFeatures.requireReadable(replay.getProtocol(), log.location());
    rules = DeltaRules.of(replay.getProtocol(), replay.getMetadata());
  }

  SnapshotImpl replay() {
    return replay;
  }

  DeltaRules rules() {
    return rules;
  }

  synchronized FileIndex<DeltaFile> files(Settings settings) {
    boolean needsZone =
        rules.partitionColumns().stream().anyMatch(column -> column.type() == SimpleType.TIMESTAMP);
    return files.computeIfAbsent(
        needsZone ? settings.zone() : ZoneOffset.UTC, zone -> log.replaying(() -> list(zone)));
  }

  /** Oldest first, so that rows come in the order in which they arrived. */
  private FileIndex<DeltaFile> list(ZoneId zone) {
    List<DeltaFile> found = new ArrayList<>();
    for (FilteredColumnarBatch batch :
        replay.getScanBuilder().build().getScanFiles(log.engine(), true).toInMemoryList()) {
      for (Row row : batch.getRows().toInMemoryList()) {
        Checkpoint.pass();
        found.add(
            new DeltaFile(
                log,
                rules,
                new AddFile(row.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL)),
                zone));
      }
    }
    found.sort(
        Comparator.<DeltaFile>comparingLong(file -> file.file().modifiedNanos())
            .thenComparing(file -> file.file().location()));
    return new FileIndex<>(found);
  }
}
