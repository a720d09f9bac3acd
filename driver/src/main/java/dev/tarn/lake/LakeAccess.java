package dev.tarn.lake;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Iterables;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.engine.Engine;
import dev.tarn.engine.WriteRequest;
import dev.tarn.format.FileColumn;
import dev.tarn.format.FileEncoding;
import dev.tarn.format.FileFact;
import dev.tarn.format.FormatContext;
import dev.tarn.format.ScanFile;
import dev.tarn.format.registry.Formats;
import dev.tarn.planner.NoNames;
import dev.tarn.planner.Planner;
import dev.tarn.planner.RewritePlans;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Checkpoint;
import dev.tarn.spi.Execution;
import dev.tarn.storage.listing.FileNames;
import dev.tarn.storage.listing.PathPolicy;
import dev.tarn.store.DataFile;
import dev.tarn.store.FileTree;
import dev.tarn.store.Location;
import dev.tarn.store.WorkFolder;
import dev.tarn.table.ListedSnapshot;
import dev.tarn.table.Snapshot;
import dev.tarn.value.RowCursor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a log reaches files, and the rows of those that hold its checkpoints and its deletes. */
public record LakeAccess(PathPolicy paths, Engine engine) {
  /** Files of a log never change, so what was read of them holds for as long as memory allows. */
  private static final Cache<Object, Object> READ =
      CacheBuilder.newBuilder().softValues().maximumSize(10_000).build();

  public FileTree files() {
    return paths.files();
  }

  /** Returns the context for files that Tarn reads or writes on a log's behalf. */
  public static FormatContext context() {
    return context(Settings.DEFAULTS, Checkpoint.execution());
  }

  /** Both formats define how their files hold times and decimals, so no setting may change that. */
  static FormatContext context(Settings settings, Execution execution) {
    Map<String, String> values = new HashMap<>(settings.values());
    values.put(Setting.PARQUET_TIMESTAMP_TYPE.key(), "TIMESTAMP_MICROS");
    Stream.of(
            Setting.PARQUET_LEGACY_FORMAT,
            Setting.PARQUET_REBASE_IN_WRITE,
            Setting.PARQUET_INT96_REBASE_IN_WRITE)
        .map(Setting::key)
        .forEach(values::remove);
    return new FormatContext(Map.of(), new Settings(values), execution);
  }

  /** Names that ids have led to must be matched exactly. */
  public static FormatContext matchingExactly(FormatContext context) {
    return new FormatContext(
        context.options(),
        context.settings().with(Setting.CASE_SENSITIVE.key(), "true"),
        context.execution());
  }

  /** Returns what an earlier call with an equal key has read, if that is still in memory. */
  @SuppressWarnings("unchecked")
  public static <T> T remembered(Object key, Supplier<T> reader) {
    Object known = READ.getIfPresent(key);
    if (known == null) {
      known = reader.get();
      READ.put(key, known);
    }
    return (T) known;
  }

  /** Hands each of a file's rows to an action, with the row's index. */
  public void read(
      DataFile file, FileEncoding encoding, ObjLongConsumer<List<@Nullable Object>> action) {
    int width = encoding.columns().size();
    List<StructField> fields = new ArrayList<>(FileColumn.row(encoding.columns()).fields());
    fields.add(new StructField("", FileFact.ROW_INDEX.type()));
    Snapshot one =
        new ListedSnapshot(
            file.location(),
            new StructType(fields),
            1,
            IntStream.rangeClosed(0, width).boxed().toList(),
            List.of(new ScanFile(file, encoding, List.of(FileFact.ROW_INDEX))));
    try (RowCursor rows = engine.query(plans().copy(one), encoding.context().execution())) {
      while (rows.next()) {
        action.accept(
            IntStream.range(0, width).<@Nullable Object>mapToObj(rows::get).toList(),
            (Long) requireNonNull(rows.get(width)));
      }
    }
  }

  /** Writes rows as one Parquet file. */
  public Location write(StructType schema, List<List<@Nullable Object>> rows, WorkFolder folder) {
    FileEncoding encoding =
        new FileEncoding(Formats.dataSource("parquet"), context(), FileColumn.of(schema));
    return requireNonNull(
            Iterables.getOnlyElement(
                engine.write(
                    plans().values(schema, rows),
                    new WriteRequest(folder, encoding, null),
                    encoding.context().execution())))
        .location();
  }

  /**
   * Replaces a hint in one step. Hadoop would take the new one for damaged beside the old one's
   * checksum.
   */
  public void replaceHint(Location hint, String text, WorkFolder staging) {
    Location staged = staging.location().child(hint.name());
    files().writeText(staged, text);
    files().sync(staged);
    if (hint.isLocal()) {
      files().deleteFile(hint.parent().child(FileNames.checksumOf(hint.name())));
    }
    files().replace(staged, hint);
  }

  private static RewritePlans plans() {
    return new Planner(new NoNames(Settings.DEFAULTS)).rewrites();
  }
}
