package dev.tarn.command.write;

import dev.tarn.api.IdentityColumnSpec;
import dev.tarn.catalog.Bucketing;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Queries;
import dev.tarn.engine.StagedFile;
import dev.tarn.engine.WriteRequest;
import dev.tarn.format.FormatContext;
import dev.tarn.parser.ast.Query;
import dev.tarn.planner.InsertTarget;
import dev.tarn.planner.Plan;
import dev.tarn.planner.Planner;
import dev.tarn.spi.TypedValue;
import dev.tarn.storage.Staging;
import dev.tarn.storage.Warehouse;
import dev.tarn.table.FileColumns;
import dev.tarn.table.FileSources;
import dev.tarn.table.PartitionValues;
import dev.tarn.table.TableFormats;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A query's rows on their way into the files of a table. */
final class RowsToWrite {
  private final Warehouse warehouse;
  private final FileSources sources;
  private final Queries queries;
  private final TableDefinition table;
  private final List<IdentityValues> identities = new ArrayList<>();
  private final Plan plan;

  /** The files that were written, by the key of their partition. */
  record Staged(Map<List<String>, List<Path>> filesByKey, long rows) {}

  /** How the query's columns go into the table's; see {@link InsertTarget}. */
  record Matching(
      String targetName, List<String> listed, boolean byName, Map<Integer, TypedValue> fixed) {}

  RowsToWrite(
      Warehouse warehouse,
      FileSources sources,
      Queries queries,
      Planner planner,
      TableDefinition table,
      Query query,
      Matching matching) {
    this.warehouse = warehouse;
    this.sources = sources;
    this.queries = queries;
    this.table = table;
    List<InsertTarget.Slot> slots = table.columns().stream().map(this::slot).toList();
    plan =
        planner.planInsert(
            query,
            new InsertTarget(
                matching.targetName(),
                slots,
                matching.listed(),
                matching.byName(),
                matching.fixed()));
  }

  Plan plan() {
    return plan;
  }

  /**
   * Runs the query.
   *
   * @param options those of this write alone
   */
  Staged stage(Staging staging, Map<String, String> options) {
    Map<String, String> merged = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    FormatContext own = sources.context(table);
    merged.putAll(own.options());
    merged.putAll(options);
    WriteRequest request =
        new WriteRequest(
            staging.folderFor(table),
            TableFormats.of(table.requireStorage()),
            new FormatContext(merged, own.settings(), own.execution()),
            FileColumns.of(table),
            bucketing());
    List<StagedFile> files;
    try {
      files = queries.write(plan, request);
    } finally {
      identities.forEach(IdentityValues::close);
    }
    PartitionValues codec = PartitionValues.of(table, own.settings());
    Map<List<String>, List<Path>> filesByKey = new LinkedHashMap<>();
    files.forEach(
        file ->
            filesByKey
                .computeIfAbsent(codec.key(file.partitionValues()), key -> new ArrayList<>())
                .add(file.path()));
    return new Staged(filesByKey, files.stream().mapToLong(StagedFile::rows).sum());
  }

  private InsertTarget.Slot slot(ColumnDefinition column) {
    IdentityColumnSpec spec = column.identity();
    InsertTarget.Identity identity = null;
    if (spec != null) {
      IdentityValues values = new IdentityValues(warehouse, table, column, spec);
      identities.add(values);
      identity = new InsertTarget.Identity(spec.allowExplicitInsert(), values);
    }
    return new InsertTarget.Slot(
        column.field(), column.currentDefault(), column.generationExpression(), identity);
  }

  private WriteRequest.@Nullable Bucketing bucketing() {
    Bucketing buckets = table.bucketing();
    List<String> names = table.schema().names();
    return buckets == null
        ? null
        : new WriteRequest.Bucketing(
            buckets.count(),
            buckets.columns().stream().map(names::indexOf).toList(),
            buckets.sortColumns().stream().map(names::indexOf).toList());
  }
}
