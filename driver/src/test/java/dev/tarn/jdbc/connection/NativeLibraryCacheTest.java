package dev.tarn.jdbc.connection;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class NativeLibraryCacheTest {
  @TempDir Path temp;

  @Test
  void onlyOneOfManyClaimsInOneJvmGetsTheWholeFile() throws IOException {
    URL entry = jarWith("code");
    List<Path> claimed =
        IntStream.range(0, 8)
            .parallel()
            .mapToObj(i -> cache().claim(entry))
            .flatMap(Optional::stream)
            .toList();

    assertThat(claimed).hasSize(1);
    assertThat(claimed.get(0)).hasContent("code");
    assertThat(temp.resolve("cache").toFile().list()).hasSize(1);
  }

  @Test
  void anotherVersionGetsItsOwnFile() throws IOException {
    Path first = cache().claim(jarWith("one")).orElseThrow();

    assertThat(cache().claim(jarWith("two")).orElseThrow()).hasContent("two");
    assertThat(first).hasContent("one");
  }

  @Test
  void fileThatWasCutShortIsUnpackedAgain() throws IOException {
    URL entry = jarWith("code");
    Path library = cache().claim(entry).orElseThrow();
    Files.writeString(library, "co");
    cache().claim(entry);

    assertThat(library).hasContent("code");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void folderThatOthersCanWriteIsNotUsed() throws IOException {
    Path shared = Files.createDirectory(temp.resolve("cache"));
    Files.setPosixFilePermissions(shared, PosixFilePermissions.fromString("rwxrwxrwx"));
    URL entry = jarWith("code");

    assertThat(cache().claim(entry)).isEmpty();
    assertThat(shared).isEmptyDirectory();
    assertThat(new NativeLibraryCache(shared.resolve("below")).claim(entry)).isEmpty();
  }

  private NativeLibraryCache cache() {
    return new NativeLibraryCache(temp.resolve("cache"));
  }

  private URL jarWith(String content) throws IOException {
    Path jar = temp.resolve(content + ".jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("library"));
      out.write(content.getBytes(StandardCharsets.UTF_8));
    }
    return URI.create("jar:" + jar.toUri() + "!/library").toURL();
  }
}
