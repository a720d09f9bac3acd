package dev.tarn.session;

import dev.tarn.calcite.TarnSchemaFactory;
import dev.tarn.catalog.TableName;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Backend;
import dev.tarn.spi.BackendFactory;
import dev.tarn.storage.Warehouse;
import dev.tarn.store.local.LocalPaths;
import dev.tarn.workspace.Workspace;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.schema.Schema;
import org.jspecify.annotations.Nullable;

/** Opens sessions in this process. */
public final class SessionFactory implements BackendFactory {
  @Override
  public Backend open(
      @Nullable Path warehouse,
      Map<String, String> settings,
      @Nullable List<String> allowedFolders) {
    WarmUp.start();
    Map<String, Object> operand = new HashMap<>(Map.of("settings", settings));
    if (warehouse != null) {
      operand.put("warehouse", LocalPaths.location(warehouse));
    }
    if (allowedFolders != null) {
      operand.put("allowPaths", allowedFolders);
    }
    CalciteSchema root = CalciteSchema.createRootSchema(false, false);
    Schema schema = new TarnSchemaFactory().create(root.plus(), TableName.CATALOG, operand);
    root.add(TableName.CATALOG, schema);
    return new Session(root, Workspace.behind(schema).orElseThrow());
  }

  @Override
  public void migrate(Path warehouse, Map<String, String> settings, boolean toPostgres) {
    Warehouse.migrate(LocalPaths.location(warehouse), Settings.of(settings), toPostgres);
  }
}
