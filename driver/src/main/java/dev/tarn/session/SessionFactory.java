package dev.tarn.session;

import dev.tarn.calcite.Workspace;
import dev.tarn.spi.Backend;
import dev.tarn.spi.BackendFactory;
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
}
