package dev.tarn.command.write;

import dev.tarn.api.IdentityColumnSpec;
import dev.tarn.catalog.Bucketing;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Queries;
import dev.tarn.engine.StagedFile;
import dev.tarn.engine.WriteRequest;
import dev.tarn.format.FileEncoding;
import dev.tarn.parser.ast.Query;
import dev.tarn.planner.InsertTarget;
import dev.tarn.planner.Plan;
import dev.tarn.planner.Planner;
import dev.tarn.spi.TypedValue;
import dev.tarn.storage.Warehouse;
import dev.tarn.storage.partition.PartitionValues;
import dev.tarn.store.Location;
import dev.tarn.table.Table;
import dev.tarn.table.Transaction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A query's rows on their way into the files of a table. */
final class RowsToWrite {
  private final Warehouse warehouse;
  private final Table target;
  private final Queries queries;
  private final TableDefinition table;
  private final List<IdentityValues> identities = new ArrayList<>();
  private final Plan plan;

  /** The files that were written, by the key of their partition. */
  record Staged(Map<List<String>, List<Location>> filesByKey, long rows) {}

  /** How the query's columns go into the table's; see {@link InsertTarget}. */
  record Matching(
      String targetName, List<String> listed, boolean byName, Map<Integer, TypedValue> fixed) {}

  RowsToWrite(
      Warehouse warehouse,
      Table target,
      Queries queries,
      Planner planner,
      Query query,
      Matching matching) {
    this.warehouse = warehouse;
    this.target = target;
    this.queries = queries;
    this.table = target.definition();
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
  Staged stage(Transaction transaction, Map<String, String> options) {
    FileEncoding own = target.encoding();
    WriteRequest request =
        new WriteRequest(
            transaction.stage(table),
            new FileEncoding(own.format(), own.context().with(options), own.columns()),
            bucketing());
    List<StagedFile> files;
    try {
      files = queries.write(plan, request);
    } finally {
      identities.forEach(IdentityValues::close);
    }
    PartitionValues codec = PartitionValues.of(table, own.context().settings());
    Map<List<String>, List<Location>> filesByKey = new LinkedHashMap<>();
    files.forEach(
        file ->
            filesByKey
                .computeIfAbsent(codec.key(file.partitionValues()), key -> new ArrayList<>())
                .add(file.location()));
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
