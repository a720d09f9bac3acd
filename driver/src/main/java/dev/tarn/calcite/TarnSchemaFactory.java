package dev.tarn.calcite;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructField;
import dev.tarn.catalog.TableName;
import dev.tarn.planner.schema.CatalogTable;
import dev.tarn.planner.schema.WarehouseSchema;
import dev.tarn.storage.Warehouse;
import dev.tarn.value.RowCursor;
import java.lang.ref.Cleaner;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.SchemaFactory;
import org.apache.calcite.schema.SchemaPlus;

/**
 * Makes a warehouse's databases, tables and views into a Calcite schema. Tarn's own connections
 * find their tables through it, and so can a plain {@code jdbc:calcite:} connection:
 *
 * <pre>{@code
 * {"name": "tarn", "type": "custom", "factory": "dev.tarn.calcite.TarnSchemaFactory",
 *  "operand": {"warehouse": "/data/warehouse"}}
 * }</pre>
 *
 * <p>Each database is a sub-schema. The tables of the operand {@code database}, by default {@code
 * default}, are also the schema's own. Operands that start with {@code spark.} or {@code tarn.} are
 * settings.
 */
public final class TarnSchemaFactory implements SchemaFactory {
  private static final String WAREHOUSE = "warehouse";
  private static final String DATABASE = "database";

  /** Calcite adds the last three to the operands of every model. */
  private static final Set<String> OPERANDS =
      Set.of(WAREHOUSE, DATABASE, "baseDirectory", "modelUri", "tables");

  private static final Cleaner UNREACHABLE = Cleaner.create();

  @Override
  public Schema create(SchemaPlus parent, String name, Map<String, Object> operand) {
    Map<String, String> settings = new HashMap<>();
    operand.forEach(
        (key, value) -> {
          if (key.startsWith("spark.") || key.startsWith("tarn.")) {
            settings.put(key, value.toString());
          } else if (!OPERANDS.contains(key)) {
            throw Condition.INVALID_OPERATION.error(
                "The schema factory has no operand "
                    + Quoting.name(key)
                    + ". It has `warehouse`, `database` and Tarn's settings.");
          }
        });
    Path base = Path.of(operand.getOrDefault("baseDirectory", "").toString());
    Workspace workspace =
        Workspace.open(
            operand.containsKey(WAREHOUSE) ? base.resolve(operand.get(WAREHOUSE).toString()) : null,
            settings,
            null);
    // Calcite never closes a schema, so the warehouse is closed when nothing can read it any more.
    Lent lent = new Lent(workspace);
    UNREACHABLE.register(lent, workspace::close);
    String database = operand.getOrDefault(DATABASE, "default").toString().toLowerCase(Locale.ROOT);
    workspace.state().use(workspace.warehouse().requireDatabase(database).name());
    return create(workspace.warehouse(), database, lent);
  }

  /** A workspace in the hands of a plain Calcite connection. */
  record Lent(Workspace workspace) implements CatalogTable.Reader {
    @Override
    public RowCursor read(TableName table, List<StructField> columns) {
      return workspace.read(table, columns);
    }
  }

  WarehouseSchema create(Warehouse warehouse, String database, CatalogTable.Reader reader) {
    return new WarehouseSchema(warehouse, database, reader);
  }
}
