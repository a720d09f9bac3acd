package dev.tarn.engine.duckdb.bridge;

import dev.tarn.api.DataType;
import dev.tarn.format.ScanFile;
import dev.tarn.spi.Execution;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** The Java code that one statement's SQL refers to, until the statement ends. */
public final class Callbacks implements AutoCloseable {
  private final Bridge bridge;
  private final JavaFailures failures;
  private final List<Long> callHandles = new ArrayList<>();
  private final List<Long> scanHandles = new ArrayList<>();
  private final List<Long> keptRowsHandles = new ArrayList<>();
  private boolean repeatable = true;

  public Callbacks(Bridge bridge, Execution execution) {
    this.bridge = bridge;
    this.failures = new JavaFailures(execution);
  }

  /** Returns SQL that calls the function on the arguments, NULL or not. */
  public String call(
      JavaFunction function,
      List<String> arguments,
      List<DataType> types,
      DataType result,
      boolean deterministic) {
    JavaCall call = new JavaCall(types, result, deterministic, function, failures);
    long handle = bridge.calls().add(call);
    callHandles.add(handle);
    repeatable &= deterministic;
    StringBuilder sql = new StringBuilder(bridge.functionFor(call)).append('(').append(handle);
    for (int i = 0; i < arguments.size(); i++) {
      sql.append(", ").append(Wire.toJava(arguments.get(i), types.get(i)));
    }
    return Wire.fromJava(sql.append(')').toString(), result);
  }

  /** Returns a query of the source's columns that have these indexes, under their names. */
  public String select(RowSource source, List<String> names, List<Integer> wanted) {
    long handle = bridge.scans().add(new JavaScan(source, failures));
    scanHandles.add(handle);
    List<DataType> types = source.types();
    StringJoiner columns = new StringJoiner(", ").setEmptyValue("NULL");
    for (int i : wanted) {
      columns.add(Wire.fromJava(ScanFunction.columnName(i), types.get(i)) + " AS " + names.get(i));
    }
    return "SELECT "
        + columns
        + " FROM "
        + ScanFunction.NAME
        + "("
        + handle
        + ")"
        + source.condition().map(column -> " WHERE " + ScanFunction.columnName(column)).orElse("");
  }

  /** Returns SQL for whether a row, given by its file's index and its own, has not been deleted. */
  public String isKept(List<ScanFile> files, String fileIndex, String rowIndex) {
    long handle = bridge.keptRows().add(new KeptRows(files, failures));
    keptRowsHandles.add(handle);
    return "%s(%s, %s, %s)".formatted(KeptRows.NAME, handle, fileIndex, rowIndex);
  }

  /** Returns whether a second run of the statement would get the same values from Java. */
  public boolean areRepeatable() {
    return repeatable;
  }

  /** Returns the Java exception behind an error of DuckDB's, if there is one. */
  public Optional<Throwable> causeOf(String message) {
    return failures.find(message);
  }

  /** Closes the files that are still open. DuckDB must have stopped running the statement. */
  @Override
  public void close() {
    callHandles.forEach(bridge.calls()::remove);
    keptRowsHandles.forEach(handle -> bridge.keptRows().remove(handle));
    scanHandles.forEach(handle -> bridge.scans().remove(handle).closeAll());
  }
}
