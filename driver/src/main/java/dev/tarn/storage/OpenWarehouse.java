package dev.tarn.storage;

import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.catalog.metastore.MetastoreAddress;
import dev.tarn.storage.journal.Coordinator;
import dev.tarn.storage.lock.WarehouseIdentity;
import dev.tarn.store.Disk;
import dev.tarn.store.FileTree;
import dev.tarn.store.Location;
import java.util.HashMap;
import java.util.Map;

/** What all of this class loader's handles on one warehouse share. */
final class OpenWarehouse {
  /** Credentials are part of the key, so that no handle rides on another's. */
  private record Key(Location root, MetastoreAddress address) {}

  private static final Map<Key, OpenWarehouse> OPEN = new HashMap<>();

  final Location root;
  final FileTree files;
  final Metastore metastore;
  final Coordinator coordinator;

  private final Key key;
  private int users;

  private OpenWarehouse(Key key, FileTree files) {
    this.key = key;
    root = key.root;
    this.files = files;
    metastore = Metastore.open(root, key.address);
    coordinator = new Coordinator(metastore, files);
  }

  static OpenWarehouse acquire(Location folder, MetastoreAddress address, Disk disk) {
    FileTree files = new FileTree(disk);
    Location root = files.real(folder);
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
