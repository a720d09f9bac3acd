package dev.tarn.engine.duckdb.bridge;

import dev.tarn.api.DataType;
import dev.tarn.format.Batch;
import dev.tarn.format.BatchReader;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.jspecify.annotations.Nullable;

/**
 * The table function through which DuckDB reads a {@link RowSource}. DuckDB uses one thread where
 * the order of rows shows, so the parts then arrive in order.
 */
final class ScanFunction
    implements DuckDBTableFunction<JavaScan, ScanFunction.Reading, ScanFunction.Worker> {
  static final String NAME = "java_rows";

  /**
   * DuckDB asks for the first column when it needs none, so the first is a spare one that costs
   * nothing. The source's columns follow it.
   */
  private static final int SPARE_COLUMNS = 1;

  private final Handles<JavaScan> scans;

  /**
   * One pass over a source.
   *
   * @param vectors for each column that is read, its place in DuckDB's chunk
   */
  record Reading(RowSource.Pass pass, List<DataType> types, List<Integer> vectors) {}

  /** The part that one thread is reading. */
  static final class Worker {
    private @Nullable BatchReader reader;
  }

  ScanFunction(Handles<JavaScan> scans) {
    this.scans = scans;
  }

  static String columnName(int index) {
    return "value" + index;
  }

  @Override
  public JavaScan bind(DuckDBTableFunctionBindInfo info) throws SQLException {
    JavaScan scan = scans.get(info.getParameter(0).getLong());
    info.addResultColumn("spare", boolean.class);
    List<DataType> types = scan.source().types();
    for (int i = 0; i < types.size(); i++) {
      try (DuckDBLogicalType type = Wire.logicalType(types.get(i))) {
        info.addResultColumn(columnName(i), type);
      }
    }
    info.setCardinality(scan.source().estimatedRows(), false);
    return scan;
  }

  @Override
  public Reading init(DuckDBTableFunctionInitInfo info) {
    JavaScan scan = info.getBindData();
    Map<Integer, Integer> vectors = new TreeMap<>();
    for (int i = 0; i < info.getColumnCount(); i++) {
      if (info.getColumnIndex(i) >= SPARE_COLUMNS) {
        vectors.put((int) info.getColumnIndex(i) - SPARE_COLUMNS, i);
      }
    }
    info.setMaxThreads(Runtime.getRuntime().availableProcessors());
    List<Integer> columns = List.copyOf(vectors.keySet());
    List<DataType> types = columns.stream().map(scan.source().types()::get).toList();
    return scan.failures()
        .guard(
            () -> new Reading(scan.source().read(columns), types, List.copyOf(vectors.values())));
  }

  @Override
  public Worker localInit(DuckDBTableFunctionInitInfo info) {
    return new Worker();
  }

  @Override
  public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter output) {
    JavaScan scan = info.getBindData();
    return scan.failures()
        .guard(() -> fill(scan, info.getInitData(), info.getLocalInitData(), output));
  }

  private static int fill(
      JavaScan scan, Reading reading, Worker worker, DuckDBDataChunkWriter output)
      throws IOException {
    VectorWriter[] columns = new VectorWriter[reading.types.size()];
    Arrays.setAll(
        columns,
        i -> new VectorWriter(output.vector(reading.vectors.get(i)), reading.types.get(i)));
    ChunkBatch batch = new ChunkBatch(List.of(columns), (int) output.capacity());
    while (true) {
      if (worker.reader == null) {
        worker.reader = reading.pass.next();
        if (worker.reader == null) {
          return 0;
        }
        scan.openReaders().add(worker.reader);
      }
      int rows = worker.reader.read(batch);
      if (rows > 0) {
        batch.columns.forEach(column -> column.finish(rows));
        return rows;
      }
      scan.close(worker.reader);
      worker.reader = null;
    }
  }

  private record ChunkBatch(List<VectorWriter> columns, int capacity) implements Batch {
    @Override
    public void set(int column, int row, @Nullable Object value) {
      columns.get(column).set(row, value);
    }

    @Override
    public void setLong(int column, int row, long value) {
      columns.get(column).setLong(row, value);
    }

    @Override
    public void setLongs(int column, long[] values, int rows) {
      columns.get(column).setLongs(values, rows);
    }

    @Override
    public void setDouble(int column, int row, double value) {
      columns.get(column).setDouble(row, value);
    }

    @Override
    public void setUtf8(int column, int row, byte[] bytes, int offset, int length) {
      columns.get(column).setUtf8(row, bytes, offset, length);
    }
  }
}
