package dev.tarn.format.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.format.lines.Bytes;
import dev.tarn.format.lines.TextFiles;
import dev.tarn.format.lines.TextTable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** A file that is divided among threads reads as it does whole, whatever its quotes. */
class CsvSplittingTest {
  @Provide
  Arbitrary<String> files() {
    return Arbitraries.of("a", "1", ",", ",", "\"", "\"", "\"\"", "\\", " ", "\n", "\n", "\r\n")
        .list()
        .ofMaxSize(60)
        .map(parts -> "h,i,j\n" + String.join("", parts));
  }

  @Property(seed = "1", tries = 1000)
  void partsGiveTheSameRows(
      @ForAll("files") String content, @ForAll @IntRange(min = 1, max = 20) int partSize)
      throws IOException {
    assertThat(read(content, partSize)).isEqualTo(read(content, TextFiles.PART_SIZE));
  }

  private static List<Object> read(String content, long partSize) throws IOException {
    TextTable table =
        TextTable.of(new CsvFormat(), "a STRING, b STRING, c STRING", Map.of("header", "true"));
    return List.copyOf(
        table.read(
            Bytes.utf8(content),
            new CsvScanner(
                CsvOptions.ofFiles(table.context()),
                table.columns(),
                table.allColumns(),
                partSize)));
  }
}
