package dev.tarn.engine.duckdb.emit;

import com.google.common.collect.Sets;
import dev.tarn.api.TarnException;
import dev.tarn.engine.duckdb.bridge.RowSource;
import dev.tarn.engine.duckdb.parquet.FetchedRows;
import dev.tarn.engine.duckdb.parquet.LocalFiles;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Literal;
import dev.tarn.format.FileScan;
import dev.tarn.format.ScanFile;
import dev.tarn.format.parquet.Chunks;
import dev.tarn.format.parquet.ParquetFormat;
import dev.tarn.planner.rel.Plans;
import dev.tarn.planner.rel.Scan;
import dev.tarn.store.DataFile;
import dev.tarn.store.ObjectStore;
import dev.tarn.store.Requests;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;

/** Decides how a statement reads its scans of objects. */
final class RemoteScans {
  /** Each costs a request for its footer and a link to its copy before the first row. */
  private static final int MOST_FILES_AT_ONCE = 50_000;

  private final LocalFiles copies;
  private final Set<RelNode> seen = Sets.newIdentityHashSet();
  private final Set<RelNode> limited = Sets.newIdentityHashSet();

  RemoteScans(LocalFiles copies) {
    this.copies = copies;
  }

  /** Lists all of a query's tables in buckets at once. */
  void addQuery(RelNode root) {
    List<Scan> scans = new ArrayList<>();
    visit(root, false, scans);
    Requests.forEach(scans, Scan::listed);
  }

  /**
   * Returns the rows of a scan of Parquet objects, unless it is better to fetch all that it needs
   * first.
   */
  Optional<RowSource> oneByOne(Scan scan, List<Integer> columns) {
    List<ScanFile> files = scan.listed();
    ObjectStore store =
        files.stream()
            .map(file -> file.file().store())
            .filter(ObjectStore.class::isInstance)
            .map(ObjectStore.class::cast)
            .findFirst()
            .orElse(null);
    if (store == null
        || !files.stream().allMatch(file -> file.encoding().format() instanceof ParquetFormat)) {
      return Optional.empty();
    }
    boolean fits =
        !limited.contains(scan)
            && files.size() <= MOST_FILES_AT_ONCE
            && (copies.reserve(store, files.stream().mapToLong(file -> file.file().size()).sum())
                || copies.reserve(store, neededBytes(scan, columns)));
    return fits
        ? Optional.empty()
        : Optional.of(
            new FetchedRows(
                Plans.columns(scan).stream().map(ColumnRef::dataType).toList(),
                scan.withFacts(),
                copies,
                store.cacheSize()));
  }

  private static long neededBytes(Scan scan, List<Integer> columns) {
    long bytes = 0;
    for (FileScan group : scan.files()) {
      Predicate<String> isRead = FetchedRows.columnsOf(group.narrowed(columns));
      bytes +=
          Requests.map(group.files(), file -> neededBytes(file.file(), isRead)).stream()
              .mapToLong(Long::longValue)
              .sum();
    }
    return bytes;
  }

  private static long neededBytes(DataFile file, Predicate<String> columns) {
    try {
      return Chunks.sizeOf(Chunks.of(file).bytes(columns, Chunks.Rows.ALL));
    } catch (TarnException metAgainByTheReader) {
      return file.size();
    }
  }

  private void visit(RelNode node, boolean isLimited, List<Scan> scans) {
    if (!seen.add(node)) {
      return;
    } else if (node instanceof Scan scan && !scan.isLocal()) {
      scans.add(scan);
      if (isLimited) {
        limited.add(scan);
      }
    }
    boolean limitsInput =
        stopsEarly(node)
            || (isLimited
                && (node instanceof Filter
                    || (node instanceof Project project && !project.containsOver())));
    node.getInputs().forEach(input -> visit(input, limitsInput, scans));
    Plans.subqueries(node).forEach(query -> visit(query, false, scans));
  }

  /** Tools ask for a query's columns with {@code WHERE 1 = 0}. */
  private static boolean stopsEarly(RelNode node) {
    return (node instanceof Sort sort
            && sort.fetch != null
            && sort.getCollation().getKeys().isEmpty())
        || (node instanceof Filter filter
            && filter.getCondition() instanceof Literal constant
            && !Boolean.TRUE.equals(constant.value()));
  }
}
