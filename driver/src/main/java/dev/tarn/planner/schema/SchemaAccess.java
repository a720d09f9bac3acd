package dev.tarn.planner.schema;

import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.TableName;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Query;
import dev.tarn.value.RowCursor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What Calcite's own engine asks of Tarn. Rows hold Tarn's values. */
public interface SchemaAccess {
  /** Returns a table with the columns that its log has, or with none if that cannot be read. */
  TableDefinition described(TableDefinition registered);

  /** Reads some columns of the rows that pass all the conditions, with the types given. */
  RowCursor read(Query rows, List<StructField> columns, List<Expr> conditions);

  /** Appends rows in one commit, and returns their number. The other columns get their defaults. */
  long insert(TableName table, List<StructField> columns, List<List<@Nullable Object>> rows);

  /**
   * Returns the columns of a statement of Spark SQL, or refuses one that gives no rows or writes.
   */
  StructType describe(String sql);

  RowCursor open(String sql);
}
