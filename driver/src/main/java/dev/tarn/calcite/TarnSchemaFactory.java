package dev.tarn.calcite;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.spi.Execution;
import dev.tarn.store.Location;
import dev.tarn.store.local.LocalPaths;
import dev.tarn.workspace.Workspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.SchemaFactory;
import org.apache.calcite.schema.SchemaPlus;
import org.jspecify.annotations.Nullable;

/**
 * Makes a warehouse's databases, tables and views into a Calcite schema. Each of Tarn's own
 * connections opens through it, and so can a plain {@code jdbc:calcite:} connection:
 *
 * <pre>{@code
 * {"name": "tarn", "type": "custom", "factory": "dev.tarn.calcite.TarnSchemaFactory",
 *  "operand": {"warehouse": "/data/warehouse"}}
 * }</pre>
 *
 * <p>Each database is a sub-schema. The tables of the operand {@code database}, by default {@code
 * default}, are also the schema's own. Operands that start with {@code spark.} or {@code tarn.} are
 * settings, as are the members of {@code settings}. With {@code allowPaths}, statements may name
 * only those folders and the warehouse.
 */
public final class TarnSchemaFactory implements SchemaFactory {
  private static final String WAREHOUSE = "warehouse";
  private static final String DATABASE = "database";
  private static final String SETTINGS = "settings";
  private static final String ALLOW_PATHS = "allowPaths";

  /** Calcite adds the last three to the operands of every model. */
  private static final Set<String> OPERANDS =
      Set.of(WAREHOUSE, DATABASE, SETTINGS, ALLOW_PATHS, "baseDirectory", "modelUri", "tables");

  @Override
  public Schema create(SchemaPlus parent, String name, Map<String, Object> operand) {
    Map<String, String> settings = new HashMap<>();
    ((Map<?, ?>) operand.getOrDefault(SETTINGS, Map.of()))
        .forEach((key, value) -> settings.put(String.valueOf(key), String.valueOf(value)));
    operand.forEach(
        (key, value) -> {
          if (key.startsWith("spark.") || key.startsWith("tarn.")) {
            settings.put(key, value.toString());
          } else if (!OPERANDS.contains(key)) {
            throw Condition.INVALID_OPERATION.error(
                "The schema factory has no operand "
                    + Quoting.name(key)
                    + ". It has `warehouse`, `database`, `allowPaths`, `settings` and Tarn's"
                    + " settings.");
          }
        });
    Location base =
        LocalPaths.workingDirectory().resolve(operand.getOrDefault("baseDirectory", "").toString());
    Workspace workspace =
        Workspace.open(
            operand.containsKey(WAREHOUSE) ? locate(operand.get(WAREHOUSE), base) : null,
            settings,
            operand.containsKey(ALLOW_PATHS)
                ? ((List<?>) operand.get(ALLOW_PATHS))
                    .stream().map(folder -> locate(folder, base)).toList()
                : null);
    if (operand.containsKey(DATABASE)) {
      try {
        workspace.run(
            workspace.parse("USE DATABASE " + Quoting.name(operand.get(DATABASE).toString())),
            new Execution());
      } catch (RuntimeException e) {
        workspace.close();
        throw e;
      }
    }
    return workspace.schema();
  }

  private static Location locate(@Nullable Object folder, Location base) {
    return Location.inBucket(String.valueOf(folder))
        .orElseGet(() -> base.resolve(String.valueOf(folder)));
  }
}
