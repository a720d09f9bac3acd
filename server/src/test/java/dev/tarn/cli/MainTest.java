package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands, run in this process. */
class MainTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @TempDir Path folder;

  private int tarn(String... arguments) {
    return Main.run(new PrintWriter(out), new PrintWriter(err), arguments);
  }

  private int sql(String... arguments) {
    return tarn(
        Stream.concat(
                Stream.of("sql", "-w", folder.resolve("what? 100%").toString()),
                Arrays.stream(arguments))
            .toArray(String[]::new));
  }

  @Test
  void tableIsAlignedAndInert() {
    assertThat(
            sql(
                "-e",
                "SELECT * FROM VALUES (1, '雪'), (200, 'a\\nb\\u001b'), (NULL, NULL) AS t(n, s)"))
        .isZero();
    assertThat(out)
        .hasToString(
            """
        +------+---------+
        |    n | s       |
        +------+---------+
        |    1 | 雪      |
        |  200 | a       |
        |      | b\\u001b |
        | NULL | NULL    |
        +------+---------+
        """);
  }

  @Test
  void csvTellsNullFromEmpty() {
    assertThat(
            sql(
                "--format",
                "csv",
                "-e",
                "SELECT NULL AS `a,b`, '' AS e, 'say \"x\"' AS q, X'00ff' AS z"))
        .isZero();
    assertThat(out).hasToString("\"a,b\",e,q,z\n,\"\",\"say \"\"x\"\"\",00ff\n");
  }

  @Test
  void jsonKeepsStructure() {
    assertThat(
            sql(
                "--format",
                "json",
                "-e",
                "SELECT map(1, array(1.50, NULL)) AS m, named_struct('s', '\"') AS r, double('NaN') AS n"))
        .isZero();
    assertThat(out)
        .hasToString("{\"m\":{\"1\":[1.50,null]},\"r\":{\"s\":\"\\\"\"},\"n\":\"NaN\"}\n");
  }

  @Test
  void scriptStopsAtTheFirstErrorAndNamesItsLine() throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("script.sql"),
            """
        \uFEFF-- it's a comment; still
        SELECT ';' AS `;` /* ; /* ; */
        ; */;; SELECT r'a
        \\' AS raw;
        /* before
         */ SELECT 1,
          absent;
        SELECT 'not reached'
        """);
    assertThat(sql("--format", "csv", "-f", script.toString())).isOne();
    assertThat(out).hasToString(";\n;\nraw\n\"a\n\\\"\n");
    assertThat(err.toString())
        .startsWith("Error at line 7 of " + script + ": [UNRESOLVED_COLUMN")
        .hasLineCount(1);
  }

  @Test
  void missingScriptMakesNoWarehouse() {
    assertThat(sql("-f", folder.resolve("absent.sql").toString())).isOne();
    assertThat(err.toString()).contains("absent.sql").hasLineCount(1);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void wrongOptionsExitWithTwo() {
    assertThat(sql("-e", "SELECT 1", "-f", "x")).isEqualTo(2);
    assertThat(tarn()).isEqualTo(2);
    assertThat(tarn("serve", "-w", folder.toString(), "--port", "0", "--max-connections", "0"))
        .isEqualTo(2);
  }

  @Test
  void allowedPathWithAKeyIsRefusedWithoutRepeatingIt() {
    assertThat(
            tarn(
                "serve",
                "-w",
                folder.toString(),
                "--port",
                "0",
                "--allow-path",
                "s3://id:hush@bucket"))
        .isNotZero();
    assertThat(err.toString()).contains("s3://bucket/path").doesNotContain("hush");
  }

  /** The second wrong option keeps the server from starting even if the first went unnoticed. */
  @Test
  void serverWithoutUsersStaysOnLoopback() {
    assertThat(tarn("serve", "-w", folder.toString(), "--host", "0.0.0.0", "--port", "-1"))
        .isEqualTo(2);
    assertThat(err.toString()).contains("Give --users FILE");
  }

  /** The port is wrong in every call, so that none of them can start to listen. */
  @Test
  void passwordsCrossTheNetworkOnlyWithTlsOrAProxy() {
    assertThat(refusalToServe("--host", "0.0.0.0")).contains("Passwords would cross");
    assertThat(refusalToServe("--host", "::")).contains("Passwords would cross");
    assertThat(refusalToServe("--host", "0.0.0.0", "--behind-tls-proxy")).startsWith("--port must");
    assertThat(refusalToServe("--host", "0.0.0.0", "--keystore", "k")).startsWith("--port must");
    assertThat(refusalToServe("--host", "127.0.0.1")).startsWith("--port must");
  }

  private String refusalToServe(String... options) {
    err.getBuffer().setLength(0);
    Stream<String> always =
        Stream.of("serve", "-w", folder.toString(), "--users", "users", "--port", "-1");
    assertThat(tarn(Stream.concat(always, Stream.of(options)).toArray(String[]::new))).isEqualTo(2);
    return err.toString();
  }

  @Test
  void takesTheOptionsOfSparkSql() throws IOException {
    sql("-e", "CREATE DATABASE lakes");
    Path inner =
        Files.writeString(
            folder.resolve("inner.sql"), "CREATE TEMPORARY VIEW v AS SELECT '${name}' AS name");
    Path first =
        Files.writeString(folder.resolve("first.sql"), "SELECT 'unseen'; source " + inner + ";");
    assertThat(
            sql(
                "--hivevar",
                "name=a;`b",
                "--database",
                "lakes",
                "-i",
                first.toString(),
                "--format",
                "csv",
                "-e",
                "SELECT name, current_schema() AS db FROM v"))
        .as(err.toString())
        .isZero();
    assertThat(out.toString()).isEqualToNormalizingNewlines("name,db\na;`b,lakes\n");
    assertThat(sql("-i", Files.writeString(inner, "source " + inner).toString(), "-e", "SELECT 1"))
        .isOne();
  }
}
