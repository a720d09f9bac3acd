package dev.tarn.engine.duckdb.emit;

import dev.tarn.api.DataType;
import dev.tarn.engine.duckdb.bridge.Callbacks;
import dev.tarn.engine.duckdb.bridge.FileRows;
import dev.tarn.engine.duckdb.bridge.ListedRows;
import dev.tarn.engine.duckdb.parquet.ParquetScan;
import dev.tarn.engine.duckdb.sql.ExpressionWriter;
import dev.tarn.engine.duckdb.sql.Sql;
import dev.tarn.expression.ColumnRef;
import dev.tarn.format.FileScan;
import dev.tarn.format.RowFormat;
import dev.tarn.planner.rel.HeldScan;
import dev.tarn.planner.rel.InlineRows;
import dev.tarn.planner.rel.Leaf;
import dev.tarn.planner.rel.NamedScan;
import dev.tarn.planner.rel.Plans;
import dev.tarn.planner.rel.Range;
import dev.tarn.planner.rel.Scan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the operators that have no input, each as an item of a FROM clause. */
final class LeafEmitter {
  /** More values than this cost less as a scan than as text to parse. */
  private static final int MOST_VALUES_AS_TEXT = 200;

  private final Callbacks callbacks;
  private final Names names;
  private final ExpressionWriter writer;
  private final List<FileScan> scans = new ArrayList<>();

  LeafEmitter(Callbacks callbacks, Names names, ExpressionWriter writer) {
    this.writer = writer;
    this.callbacks = callbacks;
    this.names = names;
  }

  List<FileScan> scans() {
    return Collections.unmodifiableList(scans);
  }

  String write(Leaf leaf) {
    List<String> columns = leaf.getRowType().getFieldNames();
    if (leaf instanceof Scan scan) {
      return files(scan);
    } else if (leaf instanceof InlineRows rows) {
      return rows(rows, rows.rows());
    } else if (leaf instanceof Range range) {
      Range.Bounds bounds = range.bounds();
      return renamed(
          "range(" + bounds.start() + ", " + bounds.end() + ", " + bounds.step() + ")", columns);
    } else if (leaf instanceof NamedScan named) {
      return renamed(queryName(named.name()), columns);
    }
    return renamed(((HeldTable) ((HeldScan) leaf).rows()).tableName(), columns);
  }

  /** Returns the engine's name for a common table expression. */
  static String queryName(String name) {
    return Sql.identifier("with " + name);
  }

  private String files(Scan scan) {
    FileScan files = scan.files();
    List<String> columns = scan.getRowType().getFieldNames();
    if (files.files().isEmpty()) {
      return rows(scan, List.of());
    }
    scans.add(files);
    return "("
        + (files.format() instanceof RowFormat format
            ? callbacks.select(new FileRows(files, format), columns)
            : ParquetScan.select(files, columns, writer))
        + ")";
  }

  private String rows(Leaf leaf, List<List<@Nullable Object>> rows) {
    List<String> columns = leaf.getRowType().getFieldNames();
    List<DataType> types = Plans.columns(leaf).stream().map(ColumnRef::dataType).toList();
    if (columns.isEmpty()) {
      return renamed(rows.size() == 1 ? "(SELECT NULL)" : "range(" + rows.size() + ")", columns);
    } else if (rows.isEmpty()) {
      return renamed(
          "(VALUES " + tuple(types, Collections.nCopies(types.size(), null)) + " LIMIT 0)",
          columns);
    } else if ((long) rows.size() * columns.size() > MOST_VALUES_AS_TEXT) {
      return "(" + callbacks.select(new ListedRows(types, rows), columns) + ")";
    }
    return renamed(
        rows.stream()
            .map(row -> tuple(types, row))
            .collect(Collectors.joining(", ", "(VALUES ", ")")),
        columns);
  }

  private static String tuple(List<DataType> types, List<@Nullable Object> values) {
    return IntStream.range(0, types.size())
        .mapToObj(i -> Sql.literal(types.get(i), values.get(i)))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private String renamed(String table, List<String> columns) {
    return table
        + " AS "
        + names.next("rows")
        + (columns.isEmpty() ? "" : "(" + String.join(", ", columns) + ")");
  }
}
