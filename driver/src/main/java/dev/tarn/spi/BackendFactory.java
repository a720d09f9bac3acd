package dev.tarn.spi;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens warehouses in this process. {@link java.util.ServiceLoader} finds the implementation. */
public interface BackendFactory {
  /**
   * Opens a session, and makes the warehouse if it is absent.
   *
   * @param warehouse the folder, or null for the one that the settings name or their default
   * @param settings settings as a user gave them, still unchecked
   * @param allowedFolders on a server, the only folders outside the warehouse that statements may
   *     name; null where they may name any
   */
  Backend open(
      @Nullable Path warehouse,
      Map<String, String> settings,
      @Nullable List<String> allowedFolders);

  /** Moves a warehouse's catalog to the PostgreSQL database that the settings name, or back. */
  void migrate(Path warehouse, Map<String, String> settings, boolean toPostgres);
}
