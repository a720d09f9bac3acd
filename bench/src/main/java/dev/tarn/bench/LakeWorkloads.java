package dev.tarn.bench;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Delta Lake and Iceberg tables, against the same rows in plain folders. */
record LakeWorkloads(Tpch tpch, Launcher launcher) {
  private static final int QUERIES = 100;

  List<Workload> all() {
    return Stream.of("delta", "iceberg")
        .flatMap(
            format ->
                Stream.of(
                    queries(format, false),
                    queries(format, true),
                    onePartition(format, 100),
                    onePartition(format, 100_000)))
        .toList();
  }

  private Workload queries(String format, boolean withVectors) {
    return new Workload(
        "lake",
        "TPC-H on "
            + format
            + (withVectors ? ", 1% deleted by vectors" : "")
            + "; the baseline is plain Parquet",
        EnumSet.of(Contender.TARN, Contender.BASELINE),
        false,
        contender ->
            TpchTable.getTables().stream()
                .map(TpchTable::getTableName)
                .map(
                    table ->
                        contender == Contender.TARN
                            ? contender.attach(table, format, generate(table, format, withVectors))
                            : contender.attach(
                                table,
                                "parquet",
                                plainCopy(generate(table, format, withVectors), format)))
                .toList(),
        (contender, round) ->
            IntStream.rangeClosed(1, 22)
                .mapToObj(number -> Task.run("q" + number, Tpch.query(number)))
                .toList());
  }

  private static Workload onePartition(String format, int files) {
    return new Workload(
        "lake-files",
        QUERIES + " queries of one of " + files + " files of " + format,
        EnumSet.of(Contender.TARN),
        false,
        contender ->
            List.of(
                "CREATE TABLE parts USING %s PARTITIONED BY (part) AS SELECT id, id AS part FROM range(%s)"
                    .formatted(format, files)),
        (contender, round) ->
            List.of(Task.repeat("query", QUERIES, i -> "SELECT id FROM parts WHERE part = " + i)));
  }

  private Path generate(String table, String format, boolean withVectors) {
    Path folder = tpch.folder().resolve(format + (withVectors ? "-vectors" : "")).resolve(table);
    if (Files.notExists(folder)) {
      String properties =
          format.equals("delta")
              ? "'delta.enableDeletionVectors' = 'true'"
              : "'format-version' = '3', 'write.parquet.compression-codec' = 'snappy'";
      try {
        run(
            "CREATE TABLE t USING %s LOCATION '%s' TBLPROPERTIES (%s) AS SELECT * FROM parquet.`%s`"
                .formatted(format, folder, properties, tpch.folder().resolve(table)));
        if (withVectors) {
          DeletionVectors.add(format, folder);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return folder;
  }

  private Path plainCopy(Path table, String format) {
    Path folder = table.resolveSibling(table.getFileName() + "-plain");
    if (Files.notExists(folder)) {
      run(
          "CREATE TABLE t USING parquet LOCATION '%s' AS SELECT * FROM %s.`%s`"
              .formatted(folder, format, table));
    }
    return folder;
  }

  private void run(String sql) {
    try (Session session = launcher.start(Contender.TARN)) {
      session.perform(Task.run("generate", sql));
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
