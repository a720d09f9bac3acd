package dev.tarn.lake.delta;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.PartitionTransform;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.lake.LakeAccess;
import dev.tarn.lake.LibraryErrors;
import dev.tarn.lake.LogVersion;
import dev.tarn.lake.TableLog;
import dev.tarn.setting.Settings;
import dev.tarn.storage.commit.LogEntry;
import dev.tarn.store.Entry;
import dev.tarn.store.Location;
import dev.tarn.store.WorkFolder;
import dev.tarn.table.AsOf;
import dev.tarn.table.HistoryEntry;
import dev.tarn.value.DateTimes;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.exceptions.UnsupportedProtocolVersionException;
import io.delta.kernel.exceptions.UnsupportedTableFeatureException;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.TableConfig;
import io.delta.kernel.internal.TableImpl;
import io.delta.kernel.internal.actions.SingleAction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The {@code _delta_log} of one table. */
public final class DeltaLog implements TableLog {
  static final String HINT = "_last_checkpoint";

  private static final int DIGITS = 20;
  private static final Pattern LOG_FILE =
      Pattern.compile("\\d{20}\\.(json|checkpoint\\..*(parquet|json))");

  private final Location location;
  private final LakeAccess access;
  private final KernelEngine engine;
  private final TableImpl kernel = new TableImpl(KernelFiles.ROOT, System::currentTimeMillis);
  private volatile @Nullable Loaded loaded;

  /**
   * A version, and the log's files from its checkpoint on. While they are the same, it is the
   * newest.
   */
  private record Loaded(DeltaVersion version, long start, List<Entry> files) {}

  public DeltaLog(Location location, LakeAccess access) {
    this.location = location;
    this.access = access;
    KernelFiles files = new KernelFiles(location, access.paths());
    engine = new KernelEngine(files, new ActionFiles(files, access));
  }

  @Override
  public Location location() {
    return location;
  }

  @Override
  public Location folder() {
    return location.child("_delta_log");
  }

  @Override
  public Optional<LogVersion> newest() {
    Loaded last = loaded;
    List<Entry> files = filesFrom(last == null ? 0 : last.start);
    if (last != null && files.equals(last.files)) {
      return Optional.of(last.version);
    } else if (files.isEmpty() && filesFrom(0).isEmpty()) {
      return Optional.empty();
    }
    DeltaVersion version = load(() -> kernel.getLatestSnapshot(engine));
    long start =
        requireNonNull(version.committed())
            .replay()
            .getLogSegment()
            .getCheckpointVersionOpt()
            .orElse(0L);
    loaded =
        new Loaded(
            version,
            start,
            files.stream().filter(file -> versionOf(file.location()) >= start).toList());
    return Optional.of(version);
  }

  @Override
  public LogVersion at(AsOf past) {
    long newest =
        newest().orElseThrow(() -> LibraryErrors.noTable("Delta Lake", location)).version();
    String text = past.version();
    Long number = text == null ? null : Longs.tryParse(text.strip());
    if (text != null && (number == null || number < 0 || number > newest)) {
      throw Condition.VERSION_NOT_FOUND.error(
          "The table at "
              + location.quoted()
              + " has no version "
              + Quoting.string(text)
              + ". Its newest is "
              + newest
              + ".");
    }
    return load(
        () ->
            LibraryErrors.translating(
                () ->
                    number != null
                        ? kernel.getSnapshotAsOfVersion(engine, number)
                        : kernel.getSnapshotAsOfTimestamp(
                            engine, Math.floorDiv(past.micros(), DateTimes.MICROS_PER_MILLI)),
                (reason, cause) -> failure(Condition.VERSION_NOT_FOUND, reason, cause)));
  }

  @Override
  public List<HistoryEntry> history(long limit) {
    return Lists.reverse(filesFrom(0)).stream()
        .filter(DeltaLog::isCommit)
        .limit(limit)
        .map(commit -> DeltaHistory.entry(versionOf(commit.location()), commit, engine.actions()))
        .toList();
  }

  @Override
  public LogVersion draft(
      TableDefinition declared,
      List<PartitionTransform> partitioning,
      @Nullable LogVersion replaced,
      Settings settings) {
    DeltaSnapshot old = replaced instanceof DeltaVersion version ? version.committed() : null;
    return new DeltaVersion(
        this, DeltaRules.first(declared, partitioning, old == null ? null : old.rules()), old);
  }

  @Override
  public void writeHints(LogEntry entry, WorkFolder staging) {
    long version = versionOf(entry.target());
    // The next statement needs the newest version anyway.
    DeltaRules rules =
        ((DeltaVersion) newest().orElseThrow(() -> LibraryErrors.noTable("Delta Lake", location)))
            .rules();
    if (version > 0
        && version % replaying(() -> TableConfig.CHECKPOINT_INTERVAL.fromMetadata(rules.metadata()))
            == 0) {
      List<List<@Nullable Object>> actions = replaying(() -> actionsAt(version));
      Location staged =
          access.write(
              DeltaSchema.plain(SingleAction.CHECKPOINT_SCHEMA.toJson()), actions, staging);
      access.files().sync(staged);
      if (access.files().publish(staged, folder().child(prefix(version) + ".checkpoint.parquet"))) {
        access.files().sync(folder());
        access.replaceHint(
            folder().child(HINT),
            DeltaJson.object().put("version", version).put("size", actions.size()) + "\n",
            staging);
      }
    }
  }

  LakeAccess access() {
    return access;
  }

  KernelEngine engine() {
    return engine;
  }

  Location commitFile(long version) {
    return folder().child(prefix(version) + ".json");
  }

  /** Runs some of Kernel's work, and words its failures. */
  <T> T replaying(Supplier<T> work) {
    return LibraryErrors.translating(
        work, (reason, cause) -> failure(Condition.INVALID_TABLE_LOG, reason, cause));
  }

  private DeltaVersion load(Supplier<SnapshotImpl> replay) {
    DeltaSnapshot snapshot = replaying(() -> new DeltaSnapshot(this, replay.get()));
    return new DeltaVersion(this, snapshot.rules(), snapshot);
  }

  private TarnException failure(Condition condition, String reason, RuntimeException cause) {
    String text = engine.files().spelledOut(reason);
    if (cause instanceof UnsupportedTableFeatureException
        || cause instanceof UnsupportedProtocolVersionException) {
      return Condition.NOT_SUPPORTED.error(
          "Tarn does not read the table at " + location.quoted() + ". " + text, cause);
    }
    return firstGap()
        .map(
            missing ->
                Condition.INVALID_TABLE_LOG.error(
                    "The log of the table at "
                        + location.quoted()
                        + " has a gap: "
                        + missing.quoted()
                        + " is missing. Restore it from a copy.",
                    cause))
        .orElseGet(
            () ->
                condition.error(
                    "The log of the table at "
                        + location.quoted()
                        + " does not give the version: "
                        + text,
                    cause));
  }

  /** Returns a missing commit that no checkpoint stands for. */
  private Optional<Location> firstGap() {
    List<Entry> files = filesFrom(0);
    long next =
        files.stream()
            .filter(file -> !isCommit(file))
            .mapToLong(file -> versionOf(file.location()) + 1)
            .max()
            .orElse(0);
    for (Entry file : files) {
      long version = versionOf(file.location());
      if (version > next) {
        return Optional.of(commitFile(next));
      }
      next = Math.max(next, version + 1);
    }
    return Optional.empty();
  }

  private List<List<@Nullable Object>> actionsAt(long version) {
    List<List<@Nullable Object>> actions = new ArrayList<>();
    for (FilteredColumnarBatch batch :
        kernel
            .getSnapshotAsOfVersion(engine, version)
            .getCreateCheckpointIterator(engine)
            .toInMemoryList()) {
      ActionBatch all = (ActionBatch) batch.getData();
      IntStream.range(0, all.getSize())
          .filter(
              row ->
                  batch.getSelectionVector().map(selected -> selected.getBoolean(row)).orElse(true))
          .forEach(
              row ->
                  actions.add(
                      all.columns().stream()
                          .<@Nullable Object>map(column -> ((ValueVector) column).value(row))
                          .toList()));
    }
    return actions;
  }

  private List<Entry> filesFrom(long version) {
    return access.files().list(folder(), prefix(version), LOG_FILE.asMatchPredicate());
  }

  private static boolean isCommit(Entry file) {
    return !file.name().contains("checkpoint");
  }

  private static String prefix(long version) {
    return Strings.padStart(String.valueOf(version), DIGITS, '0');
  }

  private static long versionOf(Location file) {
    return Long.parseLong(file.name().substring(0, DIGITS));
  }
}
