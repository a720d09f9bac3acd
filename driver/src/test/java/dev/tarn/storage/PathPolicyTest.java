package dev.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.spi.Execution;
import dev.tarn.storage.listing.FileListing;
import dev.tarn.storage.listing.PathPolicy;
import dev.tarn.store.Entry;
import dev.tarn.store.local.LocalPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The paths that statements may name. */
class PathPolicyTest {
  private Path folder;
  private Warehouse warehouse;
  private PathPolicy confined;

  @BeforeEach
  void open(@TempDir Path temporary) throws IOException {
    folder = temporary.toRealPath();
    warehouse = Sandbox.open(folder.resolve("warehouse"));
    confined =
        warehouse
            .paths()
            .confinedTo(
                List.of(LocalPaths.location(Files.createDirectory(folder.resolve("allowed")))));
  }

  @AfterEach
  void close() {
    warehouse.close();
  }

  @Test
  void readsPlainPathsAndFileUris() throws IOException {
    Path spaced = Files.createDirectory(folder.resolve("allowed/a b+c"));
    assertThat(
            List.of(
                spaced.toString(),
                "file:" + spaced,
                "FILE://" + spaced + "/",
                "file://localhost" + spaced,
                spaced.toUri().toString(),
                "../allowed/./a b+c"))
        .map(confined::resolve)
        .containsOnly(LocalPaths.location(spaced));
    assertThat(confined.resolve("file:" + spaced + "/p=a%2Fb"))
        .isEqualTo(LocalPaths.location(spaced.resolve("p=a%2Fb")));
    assertThat(warehouse.paths().resolve("x")).isEqualTo(LocalPaths.location(Path.of("x")));
  }

  @Test
  void refusesOtherStorageByName() {
    for (String scheme : List.of("gs", "hdfs", "dbfs")) {
      assertThatThrownBy(() -> confined.resolve(scheme + "://bucket/t"))
          .hasMessageStartingWith("[NOT_SUPPORTED]")
          .hasMessageContaining(scheme);
    }
  }

  @Test
  void aServerReachesOnlyItsFolders() throws IOException {
    Files.createSymbolicLink(
        folder.resolve("allowed/out"), Files.createDirectory(folder.resolve("private")));
    for (String path :
        List.of(
            "..",
            "../allowed-too",
            "../allowed/../private",
            "../allowed/out/new",
            "_tarn",
            "../*/x",
            "t/.tarn-staging-1/x")) {
      assertThatThrownBy(() -> confined.resolve(path))
          .as(path)
          .hasMessageStartingWith("[INVALID_OPERATION]");
    }
    FileListing listing = new FileListing(confined, new Execution());
    assertThatThrownBy(() -> listing.filesUnder(confined.resolve("../allowed")).toList())
        .hasMessageContaining("outside");
    for (String pattern : List.of("{../private,x}", "{_tarn,x}/format")) {
      assertThatThrownBy(() -> listing.matches(confined.resolve(pattern)))
          .as(pattern)
          .hasMessageStartingWith("[INVALID_OPERATION]");
    }
    assertThat(listing.matches(confined.resolve("*/*"))).isEmpty();
  }

  @Test
  void aLoopOfLinksIsListedOnce() throws IOException {
    Path file =
        Files.writeString(Files.createDirectory(folder.resolve("allowed/a")).resolve("data"), "x");
    Files.createSymbolicLink(folder.resolve("allowed/a/loop"), folder.resolve("allowed"));
    assertThat(
            new FileListing(confined, new Execution()).filesUnder(confined.resolve("../allowed")))
        .map(Entry::location)
        .containsExactly(LocalPaths.location(file));
  }
}
