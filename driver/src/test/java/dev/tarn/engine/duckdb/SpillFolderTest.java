package dev.tarn.engine.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Spilled rows stay private, and do not outlast their process. */
@EnabledOnOs({OS.LINUX, OS.MAC})
class SpillFolderTest {
  @TempDir Path temporary;

  @Test
  void itComesBackPrivateAndGoesWithAllItsFiles() throws IOException {
    try (SpillFolder spill = new SpillFolder(temporary)) {
      Path rows = Path.of(spill.nativeName());
      FileUtils.deleteDirectory(rows.getParent().toFile());
      spill.restore();
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(rows.getParent())))
          .isEqualTo("rwx------");
      Files.writeString(Files.createDirectory(rows).resolve("block"), "rows");
    }
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void aKilledProcesssFolderIsRemovedByTheNext() throws IOException {
    Path abandoned = Files.createDirectory(temporary.resolve("tarn-spill-0-1"));
    Files.createFile(abandoned.resolve("lock"));
    try (SpillFolder first = new SpillFolder(temporary);
        SpillFolder second = new SpillFolder(temporary)) {
      assertThat(abandoned).doesNotExist();
      assertThat(List.of(first, second))
          .allMatch(spill -> Files.isDirectory(Path.of(spill.nativeName()).getParent()));
    }
  }
}
