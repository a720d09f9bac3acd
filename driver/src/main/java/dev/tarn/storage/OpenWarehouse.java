package dev.tarn.storage;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.catalog.metastore.MetastoreAddress;
import dev.tarn.storage.journal.MarkedKeys;
import dev.tarn.storage.lock.Leases;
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
  final Disk disk;
  final Metastore metastore;
  final Leases leases;
  final MarkedKeys marks;

  private final Key key;
  private int users;

  private OpenWarehouse(Key key, Disk disk) {
    this.key = key;
    root = key.root;
    this.disk = disk;
    metastore = Metastore.open(root, key.address);
    leases = new Leases(metastore);
    marks = new MarkedKeys(metastore, leases);
  }

  static OpenWarehouse acquire(Location folder, MetastoreAddress address, Disk disk) {
    if (!folder.isLocal()) {
      throw Condition.NOT_SUPPORTED.error(
          "A warehouse holds the catalog, so it must be a local folder. To keep managed tables in a bucket, run CREATE DATABASE name LOCATION "
              + Quoting.string(folder.uri())
              + ".");
    }
    FileTree files = new FileTree(disk);
    Location root = files.real(folder);
    Key key = new Key(root, address);
    synchronized (OPEN) {
      OpenWarehouse open = OPEN.get(key);
      // The folder may have been deleted or swapped under a connection that is still open.
      if (open == null || !open.leases.warehouse().equals(WarehouseIdentity.of(root))) {
        files.createFolders(root.resolve(Metastore.FOLDER));
        if (open != null) {
          open.close();
        }
        open = new OpenWarehouse(key, disk);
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
    leases.close();
    metastore.close();
  }
}
