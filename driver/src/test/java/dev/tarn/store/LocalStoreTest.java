package dev.tarn.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.store.local.LocalPaths;
import dev.tarn.store.local.LocalStore;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The local store on this machine's file system. */
class LocalStoreTest extends FileStoreContract {
  @TempDir Path top;

  @Override
  FileStore store() {
    return LocalStore.INSTANCE;
  }

  @Override
  Location newFolder() throws IOException {
    return LocalPaths.location(Files.createTempDirectory(top, ""));
  }

  /** The kernel's own folders reject a sync with EINVAL, as some network file systems do. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void aFolderThatCannotBeSyncedIsStillUsable() throws IOException {
    try (FileChannel folder = FileChannel.open(Path.of("/proc"))) {
      assertThatThrownBy(() -> folder.force(true)).isInstanceOf(IOException.class);
    }
    assertThatCode(() -> LocalStore.INSTANCE.sync(Location.local("/proc")))
        .doesNotThrowAnyException();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void namesThatAreNotUtf8StayApart() throws IOException {
    Location folder = newFolder();
    for (String name : List.of("M%FCnchen", "M%F6nchen")) {
      Files.writeString(Path.of(URI.create("file://" + folder + "/" + name)), name);
    }
    assertThat(store().list(folder))
        .map(entry -> new FileTree(LocalStore.INSTANCE).readText(entry.location()))
        .containsExactly("M%F6nchen", "M%FCnchen");
  }
}
