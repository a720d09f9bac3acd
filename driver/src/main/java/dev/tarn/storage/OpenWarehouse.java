package dev.tarn.storage;

import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.catalog.metastore.MetastoreAddress;
import dev.tarn.storage.commit.Coordinator;
import dev.tarn.storage.commit.WarehouseIdentity;
import dev.tarn.storage.disk.Disk;
import dev.tarn.storage.disk.FileTree;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** What all of this class loader's handles on one warehouse share. */
final class OpenWarehouse {
  /** Credentials are part of the key, so that no handle rides on another's. */
  private record Key(Path root, MetastoreAddress address) {}

  private static final Map<Key, OpenWarehouse> OPEN = new HashMap<>();

  final Path root;
  final FileTree files;
  final Metastore metastore;
  final Coordinator coordinator;
  final Ownership ownership;
  final TableOperations tables;
  private final Key key;
  private int users;

  private OpenWarehouse(Key key, FileTree files) {
    this.key = key;
    root = key.root;
    this.files = files;
    metastore = Metastore.open(root, key.address);
    coordinator = new Coordinator(metastore, files);
    ownership = new Ownership(root, files, coordinator.identity());
    tables = new TableOperations(metastore, coordinator, ownership);
  }

  static OpenWarehouse acquire(Path folder, MetastoreAddress address, Disk disk) {
    FileTree files = new FileTree(disk);
    Path root = files.realPath(folder.toAbsolutePath().normalize());
    Key key = new Key(root, address);
    synchronized (OPEN) {
      OpenWarehouse open = OPEN.get(key);
      // The folder may have been deleted or swapped under a connection that is still open.
      if (open == null || !open.coordinator.identity().equals(WarehouseIdentity.of(root))) {
        files.createFolders(root.resolve(Metastore.FOLDER));
        if (open != null) {
          open.close();
        }
        open = new OpenWarehouse(key, files);
        OPEN.put(key, open);
      }
      open.users++;
      return open;
    }
  }

  void release() {
    synchronized (OPEN) {
      if (--users == 0) {
        close();
      }
    }
  }

  private void close() {
    OPEN.remove(key, this);
    coordinator.close();
    metastore.close();
  }
}
