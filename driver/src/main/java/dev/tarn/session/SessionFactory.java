package dev.tarn.session;

import dev.tarn.calcite.Workspace;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Backend;
import dev.tarn.spi.BackendFactory;
import dev.tarn.storage.Warehouse;
import dev.tarn.store.local.LocalPaths;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens sessions in this process. */
public final class SessionFactory implements BackendFactory {
  @Override
  public Backend open(
      @Nullable Path warehouse, Map<String, String> settings, @Nullable List<Path> allowedFolders) {
    WarmUp.start();
    return new Session(Workspace.open(warehouse, settings, allowedFolders));
  }

  @Override
  public void migrate(Path warehouse, Map<String, String> settings, boolean toPostgres) {
    Warehouse.migrate(LocalPaths.location(warehouse), Settings.of(settings), toPostgres);
  }
}
