package dev.tarn.engine.spark;

import dev.tarn.api.DataType;
import dev.tarn.engine.spark.cluster.ClusterSession;
import dev.tarn.spi.Execution;
import dev.tarn.value.RowCursor;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of a statement that selects {@link Encoding#column}s. */
final class ClusterCursor implements RowCursor {
  private final ClusterSession session;
  private final Statement statement;
  private final Execution execution;
  private final List<? extends Function<Object, ? extends @Nullable Object>> readers;
  private final @Nullable Object[] row;
  private @Nullable ResultSet rows;

  ClusterCursor(
      ClusterSession session, Statement statement, List<DataType> types, Execution execution) {
    this.session = session;
    this.statement = statement;
    this.execution = execution;
    readers = types.stream().map(Encoding::reader).toList();
    row = new Object[types.size()];
  }

  @Override
  public boolean next() {
    execution.checkRunning();
    try {
      if (rows == null) {
        rows = statement.getResultSet();
      }
      if (!rows.next()) {
        return false;
      }
      for (int i = 0; i < row.length; i++) {
        Object value = rows.getObject(i + 1);
        row[i] = value == null ? null : readers.get(i).apply(value);
      }
      return true;
    } catch (SQLException e) {
      throw session.failure(e);
    }
  }

  @Override
  public @Nullable Object get(int column) {
    return row[column];
  }

  @Override
  public void close() {
    session.release(statement);
  }
}
