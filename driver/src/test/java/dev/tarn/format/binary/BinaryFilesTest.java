package dev.tarn.format.binary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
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
  void readsUnsignedNumbersAndWholeMicroseconds() throws Exception {
    Path file =
        foreignParquet(
            """
        255::UTINYINT AS byte, [{'n': 18446744073709551615::UBIGINT}] AS nested,
        '1969-12-31 23:59:59.999999'::TIMESTAMP_NS AS whole, '1970-01-01 00:00:01.000000001'::TIMESTAMP_NS AS fine""");
    run("CREATE TABLE t USING parquet LOCATION '" + file + "'");
    assertThat(row("SELECT typeof(byte), byte, typeof(nested), nested[0].n, whole FROM t"))
        .containsExactly(
            "smallint",
            "255",
            "array<struct<n:decimal(20,0)>>",
            "18446744073709551615",
            "1969-12-31 23:59:59.999999");
    assertThatThrownBy(() -> row("SELECT fine FROM t"))
        .hasMessageContaining("`fine` has a time finer than a microsecond");
    run("CREATE TABLE nanos (fine BIGINT) USING parquet LOCATION '" + file + "'");
    assertThat(row("SELECT fine FROM nanos")).containsExactly("1000000001");
  }

  @Test
  void readsAroundATypeThatSparkLacks() throws Exception {
    Path file = foreignParquet("uuid() AS id, 1 AS n");
    assertThatThrownBy(() -> run("CREATE TABLE t USING parquet LOCATION '" + file + "'"))
        .hasMessageStartingWith("[PARQUET_TYPE_ILLEGAL] The column `id`");
    run("CREATE TABLE t (id STRING, n INT) USING parquet LOCATION '" + file + "'");
    assertThat(row("SELECT n FROM t")).containsExactly("1");
    assertThatThrownBy(() -> row("SELECT id FROM t")).hasMessageContaining("has the type UUID");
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
        "CREATE TABLE t USING parquet PARTITIONED BY (p) AS SELECT id, nullif(id, 7) AS p FROM range(600)");
    assertThat(row("SELECT count_if(id = p), count_if(p IS NULL) FROM t"))
        .containsExactly("599", "1");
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
