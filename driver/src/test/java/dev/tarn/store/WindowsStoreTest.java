package dev.tarn.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.tarn.spi.Execution;
import dev.tarn.storage.listing.FileListing;
import dev.tarn.storage.listing.PathPolicy;
import dev.tarn.storage.partition.PartitionPaths;
import dev.tarn.store.local.LocalPaths;
import dev.tarn.store.local.LocalStore;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The local store, paths and patterns on an in-memory Windows file system. */
class WindowsStoreTest extends FileStoreContract {
  private final FileSystem windows = Jimfs.newFileSystem(Configuration.windows());
  private final LocalStore store = new LocalStore(windows);
  private final Location work = Location.local("C:/work");
  private final PathPolicy paths =
      PathPolicy.unrestricted(work.child("warehouse"), new FileTree(store), work);

  @Override
  FileStore store() {
    return store;
  }

  @Override
  Location newFolder() throws IOException {
    return LocalPaths.location(Files.createTempDirectory(windows.getPath("C:\\work"), ""));
  }

  @AfterEach
  void close() throws IOException {
    windows.close();
  }

  @Test
  void everySpellingOfAPathIsOneLocation() {
    assertThat(
            List.of(
                "C:\\work\\a b",
                "c:/work/a b",
                "file:///C:/work/a%20b",
                "file:/C:/work/a b",
                "a b",
                "\\work\\x\\..\\a b"))
        .map(paths::resolve)
        .containsOnly(work.child("a b"));
  }

  @Test
  void patternsMatch() throws IOException {
    Location folder = newFolder();
    for (String name : List.of("a.csv", "b.csv", "c.json")) {
      write(folder.child(name), name);
    }
    FileListing listing = new FileListing(paths, new Execution());
    assertThat(listing.matches(paths.resolve("C:\\work\\*\\*.csv")))
        .map(Entry::name)
        .containsExactly("a.csv", "b.csv");
    assertThat(listing.matches(paths.resolve(folder.uri() + "/{a,c}.*")))
        .map(Entry::name)
        .containsExactly("a.csv", "c.json");
  }

  @Test
  void valuesThatEndInADotGetFoldersOfTheirOwn() throws IOException {
    Location folder = newFolder();
    for (String value : List.of("Inc", "Inc.", "Inc..", "Inc ")) {
      store.createFolder(folder.child("p=" + PartitionPaths.escape(value, folder.isOnWindows())));
    }
    assertThat(store.list(folder))
        .map(Entry::name)
        .containsExactly("p=Inc", "p=Inc%20", "p=Inc%2E", "p=Inc.%2E");
  }
}
