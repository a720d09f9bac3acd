package dev.tarn.storage;

import dev.tarn.catalog.metastore.Metastore;
import dev.tarn.storage.commit.Coordinator;
import dev.tarn.storage.commit.WarehouseIdentity;
import dev.tarn.storage.disk.Disk;
import dev.tarn.storage.disk.FileTree;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** What all of this class loader's handles on one warehouse share. */
final class OpenWarehouse {
  private static final Map<Path, OpenWarehouse> OPEN = new HashMap<>();

  final Path root;
  final FileTree files;
  final Metastore metastore;
  final Coordinator coordinator;
  final Ownership ownership;
  final TableOperations tables;
  private int users;

  private OpenWarehouse(Path root, FileTree files) {
    this.root = root;
    this.files = files;
    metastore = Metastore.open(root);
    coordinator = new Coordinator(metastore, files);
    ownership = new Ownership(root, files, coordinator.identity());
    tables = new TableOperations(metastore, coordinator, ownership);
  }

  static OpenWarehouse acquire(Path folder, Disk disk) {
    FileTree files = new FileTree(disk);
    Path root = files.realPath(folder.toAbsolutePath().normalize());
    synchronized (OPEN) {
      OpenWarehouse open = OPEN.get(root);
      // The folder may have been deleted or swapped under a connection that is still open.
      if (open == null || !open.coordinator.identity().equals(WarehouseIdentity.of(root))) {
        files.createFolders(root.resolve(Metastore.FOLDER));
        if (open != null) {
          open.close();
        }
        open = new OpenWarehouse(root, files);
        OPEN.put(root, open);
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
    OPEN.remove(root, this);
    coordinator.close();
    metastore.close();
  }
}
