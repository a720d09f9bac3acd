package dev.tarn.bench;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;

/** Changes to the rows of TPC-H's {@code lineitem}, which lies in 100 files. */
final class ChangeWorkloads {
  private static final int FILES = 100;
  private static final int UPDATES = 10;
  private static final long ORDER_KEYS_PER_SCALE = 6_000_000;
  private static final String SAME_ROW =
      "t.l_orderkey = s.l_orderkey AND t.l_linenumber = s.l_linenumber";

  private final Tpch tpch;
  private final long keysPerFile;

  private ChangeWorkloads(Tpch tpch, int scale) {
    this.tpch = tpch;
    keysPerFile = ORDER_KEYS_PER_SCALE * scale / FILES;
  }

  static List<Workload> all(Tpch tpch, int scale) {
    ChangeWorkloads workloads = new ChangeWorkloads(tpch, scale);
    return List.of(workloads.update(), workloads.merge());
  }

  private Workload update() {
    return new Workload(
        "update",
        UPDATES + " UPDATEs of one row; DuckDB finds its file and copies it",
        EnumSet.of(Contender.TARN, Contender.DUCKDB),
        false,
        this::split,
        (contender, round) ->
            List.of(
                Task.repeat(
                    "update", UPDATES, i -> updateOne(contender, (round * UPDATES + i) % FILES))));
  }

  private String updateOne(Contender contender, int file) {
    String row = "l_orderkey = " + (file * keysPerFile + 1) + " AND l_linenumber = 1";
    return contender == Contender.DUCKDB
        ? "SET VARIABLE found = (SELECT filename FROM 'part-*.parquet' WHERE %s); COPY (SELECT * REPLACE (if(%1$s, 'changed', l_comment) AS l_comment) FROM read_parquet(getvariable('found'))) TO 'copy-%s.parquet'"
            .formatted(row, file)
        : "UPDATE parts SET l_comment = 'changed' WHERE " + row;
  }

  private Workload merge() {
    return new Workload(
        "merge",
        "MERGE of 1% of the rows; the baseline is a CTAS of the result",
        EnumSet.of(Contender.TARN, Contender.BASELINE),
        false,
        contender -> {
          List<String> setup = split(contender);
          setup.add(
              "CREATE TABLE changes USING parquet AS SELECT * EXCEPT (l_comment), 'changed' AS"
                  + " l_comment FROM lineitem WHERE l_partkey % 100 = 7");
          return setup;
        },
        (contender, round) ->
            List.of(
                contender == Contender.TARN
                    ? Task.run(
                        "merge",
                        "MERGE INTO parts t USING changes s ON "
                            + SAME_ROW
                            + " WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *",
                        "SELECT count(*) FROM parts")
                    : Task.run(
                        "merge",
                        "CREATE OR REPLACE TABLE merged USING parquet AS SELECT * FROM parts t ANTI"
                            + " JOIN changes s ON "
                            + SAME_ROW
                            + " UNION ALL SELECT * FROM changes",
                        "SELECT count(*) FROM merged")));
  }

  private List<String> split(Contender contender) {
    List<String> setup = new ArrayList<>(List.of(tpch.attach(contender, "lineitem")));
    if (contender != Contender.DUCKDB) {
      setup.add("CREATE TABLE parts LIKE lineitem");
    }
    for (int file = 0; file < FILES; file++) {
      String rows =
          "SELECT * FROM lineitem WHERE l_orderkey BETWEEN %s AND %s"
              .formatted(file * keysPerFile + 1, (file + 1) * keysPerFile);
      setup.add(
          contender == Contender.DUCKDB
              ? "COPY (" + rows + ") TO 'part-" + file + ".parquet'"
              : "INSERT INTO parts " + rows);
    }
    return setup;
  }
}
