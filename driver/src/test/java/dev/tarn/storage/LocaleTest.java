package dev.tarn.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Java 17 spells file names in the locale's encoding, which may have only ASCII. */
@EnabledOnOs(OS.LINUX)
class LocaleTest {
  @Test
  void namesOutsideAsciiKeepTheirMeaningUnderAnUninstalledLocale(@TempDir Path folder)
      throws Exception {
    try (Sandbox sandbox = new Sandbox(folder)) {
      sandbox.execute(
          "CREATE TABLE t USING parquet PARTITIONED BY (city) AS SELECT 1 AS n, 'München' AS city");
      sandbox.write("Städte/city=München/a.csv", "1");
      sandbox.write("Städte/city=Mönchen/a.csv", "2");
      ProcessBuilder command =
          ChildProcess.builder(Script.class, List.of(), sandbox.root.toString());
      command.environment().put("LC_ALL", "xx_XX.UTF-8");
      Process child = command.start();
      try (Writer input = child.outputWriter(UTF_8)) {
        input.write(
            "INSERT INTO t VALUES (2, 'Mönchen')\nSELECT * FROM t ORDER BY n\nSELECT * FROM csv.`"
                + sandbox.folder
                + "/Städte` ORDER BY 1\n");
      }
      assertThat(child.inputReader(UTF_8).lines())
          .containsExactly("", "1|München, 2|Mönchen", "1|München, 2|Mönchen");
      assertThat(sandbox.root.resolve("t/city=Mönchen")).isNotEmptyDirectory();
    }
  }
}
