package dev.tarn.storage.lock;

import dev.tarn.catalog.Json;
import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.store.Location;
import dev.tarn.store.local.LocalPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/**
 * Tells a warehouse from its copies, whose catalogs are the same byte for byte.
 *
 * @param fileKey the file system's number for the metastore, which a rename keeps; empty if it has
 *     none
 */
public record WarehouseIdentity(String root, String fileKey) {
  public static WarehouseIdentity of(Location location) {
    Path root = LocalPaths.path(location);
    try {
      Object key =
          Files.readAttributes(Metastore.fileOf(root), BasicFileAttributes.class).fileKey();
      return new WarehouseIdentity(root.toString(), key == null ? "" : key.toString());
    } catch (IOException e) {
      return new WarehouseIdentity(root.toString(), "");
    }
  }

  public static WarehouseIdentity fromJson(Json json) {
    return new WarehouseIdentity(json.string("root"), json.string("fileKey"));
  }

  public Json toJson() {
    return new Json().put("root", root).put("fileKey", fileKey);
  }

  public boolean isSameWarehouse(WarehouseIdentity other) {
    return root.equals(other.root) || (!fileKey.isEmpty() && fileKey.equals(other.fileKey));
  }
}
