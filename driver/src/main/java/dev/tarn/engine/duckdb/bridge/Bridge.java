package dev.tarn.engine.duckdb.bridge;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.TarnException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.duckdb.DuckDBFunctions;

/**
 * The Java functions of one DuckDB instance. DuckDB cannot forget a function, so there is one for
 * each signature, and its first argument is a handle for the code that a statement wants run.
 */
public final class Bridge implements AutoCloseable {
  private final Connection connection;
  private final Map<List<Object>, String> scalarFunctions = new HashMap<>();
  private final Handles<JavaCall> calls = new Handles<>();
  private final Handles<JavaScan> scans = new Handles<>();
  private final Handles<KeptRows> keptRows = new Handles<>();
  private boolean hasKeptRowsFunction;

  /** Takes a connection that nothing else runs statements on. */
  public Bridge(Connection connection) throws SQLException {
    this.connection = connection;
    try (var builder = DuckDBFunctions.tableFunction()) {
      builder
          .withName(ScanFunction.NAME)
          .withParameter(long.class)
          .withProjectionPushdown()
          .withFunction(new ScanFunction(scans))
          .register(connection);
    }
  }

  Handles<JavaCall> calls() {
    return calls;
  }

  Handles<JavaScan> scans() {
    return scans;
  }

  /** Returns the tests of deleted rows, whose function is there from now on. */
  synchronized Handles<KeptRows> keptRows() {
    if (!hasKeptRowsFunction) {
      try (var builder = DuckDBFunctions.scalarFunction()) {
        builder
            .withName(KeptRows.NAME)
            .withReturnType(boolean.class)
            .withParameter(long.class)
            .withParameter(int.class)
            .withParameter(long.class)
            .withVectorizedFunction(
                (input, output) -> keptRows.get(input.vector(0).getLong(0)).test(input, output))
            .register(connection);
      } catch (SQLException e) {
        throw refused(e);
      }
      hasKeptRowsFunction = true;
    }
    return keptRows;
  }

  /** Returns the name of the function through which calls like this one reach Java. */
  synchronized String functionFor(JavaCall call) {
    List<Object> signature =
        List.of(
            call.parameters().stream().map(Wire::name).toList(),
            Wire.name(call.result()),
            call.deterministic());
    return scalarFunctions.computeIfAbsent(
        signature, unused -> register("java_" + scalarFunctions.size(), call));
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private String register(String name, JavaCall example) {
    try (var builder = DuckDBFunctions.scalarFunction();
        var result = Wire.logicalType(example.result())) {
      builder.withName(name).withReturnType(result).withParameter(long.class);
      for (DataType parameter : example.parameters()) {
        try (var type = Wire.logicalType(parameter)) {
          builder.withParameter(type);
        }
      }
      if (!example.deterministic()) {
        builder.withVolatile();
      }
      builder
          .withVectorizedFunction(
              (input, output) -> calls.get(input.vector(0).getLong(0)).run(input, output))
          .register(connection);
      return name;
    } catch (SQLException e) {
      throw refused(e);
    }
  }

  private static TarnException refused(SQLException cause) {
    return Condition.INTERNAL_ERROR.error("The engine did not accept a function.", cause);
  }
}
