package dev.tarn.format.binary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.api.Condition;
import dev.tarn.format.FormatErrors;
import dev.tarn.store.DataFile;
import dev.tarn.store.local.LocalPaths;
import dev.tarn.store.local.LocalStore;
import dev.tarn.testing.Queries;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What scripts cannot set up: damaged bytes, large files, and files from other writers. */
class BinaryFilesTest {
  @TempDir Path folder;
  private Connection tarn;

  @BeforeEach
  void connect() throws SQLException {
    tarn = DriverManager.getConnection("jdbc:tarn:" + folder + "?spark.sql.session.timeZone=UTC");
  }

  @AfterEach
  void close() throws SQLException {
    tarn.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "avro"})
  void namesTheFileThatIsCutShortOrOverwritten(String format) throws Exception {
    run("CREATE TABLE t USING " + format + " AS SELECT id, md5(string(id)) AS s FROM range(20000)");
    Path whole = onlyFile("t");
    Path damaged = whole.resolveSibling("damaged");
    byte[] bytes = Files.readAllBytes(whole);
    byte[] overwritten = bytes.clone();
    Arrays.fill(overwritten, Integer.BYTES, bytes.length / 2, (byte) 0xff);
    for (byte[] content :
        List.of(
            Arrays.copyOf(bytes, 3),
            Arrays.copyOf(bytes, bytes.length / 2),
            Arrays.copyOf(bytes, bytes.length - 1),
            overwritten)) {
      Files.write(damaged, content);
      assertThatThrownBy(() -> row("SELECT sum(id), max(s) FROM t"))
          .hasMessageStartingWith("[FAILED_READ_FILE]")
          .hasMessageContaining(damaged.toString());
    }
    Files.write(damaged, new byte[0]);
    assertThat(row("SELECT count(*) FROM t")).containsExactly("20000");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "orc OPTIONS (compression 'none', orc.stripe.size '100000')",
        "avro OPTIONS (compression 'uncompressed')"
      })
  void readsEachRowOfALargeFileOnce(String format) throws Exception {
    run(
        "CREATE TABLE t USING "
            + format
            + " AS SELECT id, repeat(string(id), 20) AS s FROM range(200000)");
    assertThat(Files.size(onlyFile("t"))).isGreaterThan(16 << 20);
    assertThat(
            row("SELECT count(*), count(DISTINCT id), count_if(s = repeat(string(id), 20)) FROM t"))
        .containsExactly("200000", "200000", "200000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "avro"})
  void takesAFileNameLiterally(String format) throws Exception {
    run("CREATE TABLE t USING " + format + " AS SELECT 1 AS n");
    run("CREATE TABLE other USING " + format + " AS SELECT 10 AS n");
    Path first = onlyFile("t");
    Files.move(first, first.resolveSibling("it's [1] %20"));
    Files.move(onlyFile("other"), first.resolveSibling("it's 1 %20"));
    assertThat(row("SELECT sum(n) FROM t")).containsExactly("11");
  }

  @Test
  void readsUnsignedNumbersAndNanoseconds() throws Exception {
    Path file =
        foreignParquet(
            """
            255::UTINYINT AS byte, [{'n': 18446744073709551615::UBIGINT}] AS nested,
            '1969-12-31 23:59:59.999999'::TIMESTAMP_NS AS whole, '1970-01-01 00:00:01.000000001'::TIMESTAMP_NS AS fine\
            """);
    run("CREATE TABLE t USING parquet LOCATION '" + file + "'");
    assertThat(row("SELECT typeof(byte), byte, typeof(nested), nested[0].n, whole FROM t"))
        .containsExactly(
            "smallint",
            "255",
            "array<struct<n:decimal(20,0)>>",
            "18446744073709551615",
            "1969-12-31 23:59:59.999999");
    assertThat(row("SELECT fine FROM t")).containsExactly("1970-01-01 00:00:01");
    run("CREATE TABLE nanos (fine BIGINT) USING parquet LOCATION '" + file + "'");
    assertThat(row("SELECT fine FROM nanos")).containsExactly("1000000001");
  }

  @Test
  void readsAroundATypeThatSparkLacks() throws Exception {
    Path file = foreignParquet("INTERVAL 1 DAY AS id, 1 AS n");
    assertThatThrownBy(() -> run("CREATE TABLE t USING parquet LOCATION '" + file + "'"))
        .hasMessageStartingWith("[PARQUET_TYPE_ILLEGAL] The column `id`");
    run("CREATE TABLE t (id STRING, n INT) USING parquet LOCATION '" + file + "'");
    assertThat(row("SELECT n FROM t")).containsExactly("1");
    assertThatThrownBy(() -> row("SELECT id FROM t")).hasMessageContaining("has the type INTERVAL");
  }

  /**
   * Spark wrote the file with writeLegacyFormat on, which leaves out a level around each element.
   */
  @Test
  void readsListsInTheOldLayout() throws Exception {
    Path file = folder.resolve("old.parquet");
    try (InputStream bytes = getClass().getResourceAsStream("old-lists.parquet")) {
      Files.copy(bytes, file);
    }
    assertThat(row("SELECT * FROM parquet.`" + file + "`"))
        .containsExactly(
            "[{\"x\":1}]",
            "[[1,2],[3]]",
            "[1]",
            "{\"a\":[{\"y\":1}]}",
            "[{\"x\":[1]}]",
            "[1,null]",
            "[{1:2}]");
  }

  @Test
  void givesEachOfManyFilesItsPartitionValue() throws SQLException {
    run(
        "CREATE TABLE t USING parquet PARTITIONED BY (p) AS SELECT id, nullif(id, 7) AS p FROM"
            + " range(600)");
    assertThat(row("SELECT count_if(id = p), count_if(p IS NULL) FROM t"))
        .containsExactly("599", "1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"orc", "avro", "json", "csv"})
  void anInterruptNeverBlamesTheFile(String format) throws Exception {
    run("CREATE TABLE t USING " + format + " AS SELECT 1 AS n");
    DataFile file =
        DataFile.of(
            LocalStore.INSTANCE,
            LocalStore.INSTANCE.find(LocalPaths.location(onlyFile("t"))).orElseThrow());
    assertThat(FormatErrors.damaged(file, format, new ClosedByInterruptException()).condition())
        .isEqualTo(Condition.QUERY_CANCELED);
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> row("SELECT * FROM " + format + ".`" + file + "`"))
          .hasMessageStartingWith("[QUERY_CANCELED]");
    } finally {
      Thread.interrupted();
    }
    assertThat(row("SELECT n FROM t")).containsExactly("1");
  }

  @Test
  void aFileReplacedWithTheSameSizeAndTimeIsReadAnew() throws Exception {
    Path file = foreignParquet("1 AS a, 2 AS b");
    run("CREATE TABLE t USING parquet LOCATION '" + file + "'");
    assertThat(row("SELECT a, b FROM t")).containsExactly("1", "2");
    long size = Files.size(file);
    FileTime time = Files.getLastModifiedTime(file);
    Files.setLastModifiedTime(foreignParquet("3 AS b, 4 AS a"), time);
    assertThat(file).hasSize(size);
    assertThat(row("SELECT a, b FROM t")).containsExactly("4", "3");
  }

  @Test
  void theLegacyFormatHoldsDecimalsAsBytes() throws Exception {
    run("SET spark.sql.parquet.writeLegacyFormat = true");
    run(
        "CREATE TABLE t USING parquet AS SELECT -1.25 AS d, array(2.5, NULL) AS l, map('k',"
            + " 12345678901.5) AS m");
    assertThat(row("SELECT typeof(d), d, l, m FROM parquet.`" + onlyFile("t") + "` WHERE d < 0"))
        .containsExactly("decimal(3,2)", "-1.25", "[2.5,null]", "{\"k\":12345678901.5}");
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
      assertThat(
              Queries.query(
                  duckDb,
                  "SELECT path_in_schema, type FROM parquet_metadata('" + onlyFile("t") + "')"))
          .contains("d|FIXED_LEN_BYTE_ARRAY", "l, bag, array|FIXED_LEN_BYTE_ARRAY");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "csv"})
  void noFileHasMoreRowsThanAsked(String format) throws Exception {
    run("SET spark.sql.files.maxRecordsPerFile = 40");
    run("CREATE TABLE t USING " + format + " AS SELECT id FROM range(100) ORDER BY id DESC");
    run(
        "CREATE TABLE parts USING "
            + format
            + " OPTIONS (maxRecordsPerFile 20) PARTITIONED BY (p) AS SELECT id, id % 2 AS p FROM"
            + " range(100)");
    String sizes =
        "SELECT sort_array(collect_list(n)) FROM (SELECT count(*) AS n FROM (SELECT"
            + " input_file_name() AS f FROM %s) GROUP BY f)";
    assertThat(row(sizes.formatted("t"))).containsExactly("[20,40,40]");
    assertThat(row(sizes.formatted("parts"))).containsExactly("[10,10,20,20,20,20]");
    assertThat(row("SELECT id FROM t")).containsExactly("99");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "avro"})
  void damagedFilesAreSkippedOnRequest(String format) throws Exception {
    run("CREATE TABLE t USING " + format + " AS SELECT 1 AS n");
    Files.writeString(folder.resolve("t/a-damaged"), "not a file of this format");
    run("SET spark.sql.files.ignoreCorruptFiles = true");
    assertThat(row("SELECT sum(n) FROM " + format + ".`" + folder.resolve("t") + "`"))
        .containsExactly("1");
  }

  private Path foreignParquet(String selectList) throws SQLException {
    Path file = folder.resolve("foreign.parquet");
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      statement.execute("COPY (SELECT " + selectList + ") TO '" + file + "'");
    }
    return file;
  }

  private Path onlyFile(String table) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(table))) {
      List<Path> data =
          files.filter(file -> file.getFileName().toString().startsWith("part-")).toList();
      assertThat(data).hasSize(1);
      return data.get(0);
    }
  }

  private void run(String sql) throws SQLException {
    try (Statement statement = tarn.createStatement()) {
      statement.execute(sql);
    }
  }

  private List<String> row(String sql) throws SQLException {
    try (Statement statement = tarn.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      assertThat(rows.next()).isTrue();
      List<String> values = new ArrayList<>();
      for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
        values.add(rows.getString(i));
      }
      return values;
    }
  }
}
