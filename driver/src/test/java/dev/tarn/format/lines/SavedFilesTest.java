package dev.tarn.format.lines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.api.Quoting;
import dev.tarn.testing.Queries;
import java.io.File;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save them read as the clean file does, or a message says why not. */
class SavedFilesTest {
  private static final String CSV = "n,name\n1,Zoë\n2,\"a,b;c\"\n";
  private static final String JSON = "{\"n\":1,\"name\":\"Zoë\"}\n{\"n\":2,\"name\":\"a,b;c\"}\n";
  private static final List<String> ROWS = List.of("1|Zoë", "2|a,b;c");
  private static final String INFERRED = "USING csv OPTIONS (header 'true', inferSchema 'true')";
  private static final String DECLARED = "(n INT, name STRING) USING csv OPTIONS (header 'true')";

  @TempDir static Path warehouse;
  private static Connection connection;

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  @BeforeAll
  static void connect() throws SQLException {
    connection = DriverManager.getConnection("jdbc:tarn:" + warehouse);
  }

  @AfterAll
  static void disconnect() throws SQLException {
    connection.close();
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-16LE,true,UTF-16",
    "UTF-16BE,true,UTF-16",
    "UTF-16LE,false,UTF-16LE",
    "UTF-32LE,true,UTF-32",
    "windows-1252,false,windows-1252"
  })
  void encodingIsDetected(String encoding, boolean marked, String stored) throws Exception {
    for (String definition : List.of(INFERRED, DECLARED, "USING json")) {
      String text = (marked ? "\uFEFF" : "") + (definition.contains("csv") ? CSV : JSON);
      assertThat(read(text.getBytes(Charset.forName(encoding)), definition)).isEqualTo(ROWS);
      assertWarning("[OPTION_DETECTED]", "`encoding` set to '" + stored + "'");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\r\n", "\r", "\n\n"})
  void marksAndLineEndingsPassInSilence(String ending) throws Exception {
    assertThat(read("\uFEFF" + CSV.replace("\n", ending), INFERRED)).isEqualTo(ROWS);
    assertThat(read("\uFEFF" + JSON.strip().replace("\n", ending), "USING json")).isEqualTo(ROWS);
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {";", "\t", "|"})
  void separatorIsDetected(String separator) throws Exception {
    for (String definition : List.of(INFERRED, DECLARED)) {
      assertThat(read("n_name\n1_Zoë\n2_\"a,b;c\"\n".replace("_", separator), definition))
          .isEqualTo(ROWS);
      assertWarning("[OPTION_DETECTED]", "`sep`");
    }
  }

  @Test
  void separatorLineIsObeyed() throws Exception {
    assertThat(read("sep=;\nn;name\n1;Zoë\n", INFERRED)).containsExactly("1|Zoë");
  }

  @Test
  void doubtsNameTheirOption() throws Exception {
    read("Report\n\n" + CSV, INFERRED);
    assertThat(warnings.get(0)).contains("[OPTION_SUGGESTED]", "`skipLines` to '2'");
    assertThat(read("n,price\n1,\"2,5\"\n", INFERRED)).containsExactly("1|2,5");
    assertWarning("'2,5'", "`decimalSeparator`");
    read("n,day\n1,01/02/2024\n", INFERRED);
    assertWarning("'01/02/2024'", "`dateFormat`");
    assertThat(read("a;1,5\nb;2,5\n", "USING csv")).containsExactly("a;1|5", "b;2|5");
    assertWarning("[OPTION_SUGGESTED]", "`sep`");
    read("n,price\n1,2\n2,3\n3,n/a\n", INFERRED);
    assertWarning("'n/a', in line 4", "`nullValue`");
    read("n, name\n1, a\n", INFERRED);
    assertWarning("`ignoreLeadingWhiteSpace`");
    assertThat(read("n,name\n1,a\n,\n", INFERRED)).containsExactly("1|a", "null|null");
    assertWarning("Line 3 holds only separators");
    assertThat(read("1;a\n", "USING csv OPTIONS (sep '|')")).containsExactly("1;a");
    assertWarning("`sep`", "splits at ';'");
    assertThat(read("name,n\n1,2\n", DECLARED)).containsExactly("2|1");
    assertThat(read("45323\n", "(day DATE) USING csv")).containsExactly("null");
    assertWarning("'45323', which is not a valid DATE");
    read("{\n\"n\": 1\n}\n", "(n INT) USING json");
    assertWarning("3 records", "`multiLine`");
  }

  @Test
  void badValuesAreCountedAndPlaced() throws Exception {
    assertThat(read("n,name\n1,\"a\nb\"\ntwo,c\n3.5,d\n", DECLARED))
        .containsExactly("1|a\nb", "null|c", "null|d");
    assertWarning("2 records", "line 4 of " + folder.resolve("Data File.TXT"), "`n` holds 'two'");
    read(
        "{\"r\":{\"n\":1}}\n{\"r\":{\"n\":\"x\"}}\n",
        "(r STRUCT<n: INT>) USING json OPTIONS (mode 'DROPMALFORMED')");
    assertWarning("1 record left out", "line 2", "`r.n` holds 'x'");
    read("1\nx\n", "(n INT) STORED AS TEXTFILE");
    assertWarning("1 record", "line 2", "`n` holds 'x'");
  }

  @Test
  void shortRecordsWarnUnlessTheTableWroteThem() throws Exception {
    create("(n INT) USING csv");
    run("INSERT INTO t VALUES (1)");
    run("ALTER TABLE t ADD COLUMNS (added STRING)");
    assertThat(run("SELECT * FROM t")).containsExactly("1|null");
    assertThat(warnings).isEmpty();
    read("1\n2,b\n3\n", "(n INT, added STRING) USING csv");
    assertWarning("2 records", "line 1", "`added` has no value");
  }

  @Test
  void statedEncodingStandsAndItsDamageIsReported() throws Exception {
    assertThat(
            read(
                "Zoë\n".getBytes(StandardCharsets.ISO_8859_1),
                "USING csv OPTIONS (encoding 'UTF-8')"))
        .containsExactly("Zo\uFFFD");
    assertWarning("line 1", "not valid UTF-8");
  }

  @Test
  void largeFileIsReadInPartsWithItsLinesCounted() throws Exception {
    String line = "1," + "x".repeat(1_000) + "\n";
    int lines = (int) (TextFiles.PART_SIZE / line.length()) + 500;
    Files.writeString(folder.resolve("a.csv"), line.repeat(lines) + "bad,y\n");
    create("(n INT, s STRING) USING csv");
    assertThat(run("SELECT count(n), count(s) FROM t")).containsExactly(lines + "|" + (lines + 1));
    assertWarning("line " + (lines + 1) + " of");
  }

  @Test
  void everyPartOfALargeFileFollowsItsHeader() throws Exception {
    String line = "x".repeat(1_000) + ",1\n";
    int lines = (int) (TextFiles.PART_SIZE / line.length()) + 500;
    Files.writeString(folder.resolve("a.csv"), "name,n\n" + line.repeat(lines));
    create(DECLARED);
    assertThat(run("SELECT sum(n) FROM t")).containsExactly("" + lines);
  }

  @Test
  void fileThatIsCutShortDuringAQueryIsAnError() throws Exception {
    Path file = Files.writeString(folder.resolve("a.csv"), "1,x\n".repeat(3_000_000));
    create("(n INT, s STRING) USING csv");
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT * FROM t")) {
      assertThat(rows.next()).isTrue();
      Files.writeString(file, "");
      assertThatThrownBy(() -> Queries.rows(rows))
          .hasMessageContainingAll("[CONCURRENT_CHANGE]", "a.csv");
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void failedWriteClosesItsFile() throws Exception {
    create("(s STRING) USING csv OPTIONS (encoding 'US-ASCII', compression 'gzip')");
    assertThatThrownBy(() -> run("INSERT INTO t VALUES ('a'), ('Zoë')"))
        .hasMessageStartingWith("[MALFORMED_CHARACTER_CODING]");
    for (File descriptor : new File("/proc/self/fd").listFiles()) {
      assertThat(descriptor.exists() ? Files.readSymbolicLink(descriptor.toPath()).toString() : "")
          .doesNotContain(folder.toString());
    }
  }

  @Test
  void endlessLineIsRefused() throws Exception {
    try (Writer file = Files.newBufferedWriter(folder.resolve("a.txt"))) {
      for (int i = 0; i <= TextFiles.MAX_RECORD_SIZE >> 20; i++) {
        file.write("x".repeat(1 << 20));
      }
    }
    create("USING text");
    assertThatThrownBy(() -> run("SELECT * FROM t"))
        .hasMessageContainingAll("[LIMIT_EXCEEDED]", "line 1 of", "64 MiB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "BZ2", "deflate", "lz4", "snappy", "zst"})
  void damagedFileIsNamed(String extension) throws Exception {
    Path file = Files.writeString(folder.resolve("a.csv." + extension), CSV);
    create(DECLARED);
    assertThatThrownBy(() -> run("SELECT * FROM t"))
        .hasMessageContainingAll("[FAILED_READ_FILE]", file.toString());
  }

  private List<String> read(String content, String definition) throws Exception {
    return read(content.getBytes(UTF_8), definition);
  }

  private List<String> read(byte[] content, String definition) throws Exception {
    Files.write(folder.resolve("Data File.TXT"), content);
    create(definition);
    return run("SELECT * FROM t");
  }

  private void create(String definition) throws SQLException {
    run("DROP TABLE IF EXISTS t");
    warnings.clear();
    run("CREATE TABLE t " + definition + " LOCATION " + Quoting.string(folder.toString()));
  }

  private List<String> run(String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
      while (result != null && result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getString(i));
        }
        rows.add(row.toString());
      }
      for (SQLWarning warning = statement.getWarnings();
          warning != null;
          warning = warning.getNextWarning()) {
        warnings.add(warning.getMessage());
      }
    }
    return rows;
  }

  private void assertWarning(String... parts) {
    assertThat(warnings).singleElement().asString().contains(parts);
  }
}
