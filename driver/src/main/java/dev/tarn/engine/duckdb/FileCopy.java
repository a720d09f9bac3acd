package dev.tarn.engine.duckdb;

import dev.tarn.api.SimpleType;
import dev.tarn.engine.duckdb.sql.Sql;
import dev.tarn.store.Location;
import dev.tarn.store.WorkFolder;
import dev.tarn.value.RowCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.IntSupplier;

/** DuckDB's COPY of a query into a folder, as one file or as one for each file number. */
final class FileCopy {
  static final String FILE_NUMBER = "file_number";

  /** The time of one COPY grows with the square of its files, which shows beyond this many. */
  static final int MOST_FILES_AT_ONCE = 2048;

  private static final int BATCH_FILES = 512;

  private final Run run;
  private final WorkFolder folder;
  private final String options;

  /** A file that was written. */
  record Copied(Location file, long rows) {
    int number() {
      String name = file.parent().name();
      return Integer.parseInt(name.substring(name.indexOf('=') + 1));
    }
  }

  FileCopy(Run run, WorkFolder folder, String options) {
    this.run = run;
    this.folder = folder;
    this.options = options;
  }

  List<Copied> atOnce(String query) {
    return collect(written(query) + " SELECT filename, CAST(count AS BIGINT) FROM written");
  }

  /** Holds the rows, in memory or spilled, and then copies a range of file numbers at a time. */
  List<Copied> inBatches(String query, IntSupplier fileCount) {
    run.execute(
        "CREATE TEMP TABLE numbered AS FROM (%s) ORDER BY %s, row_number() OVER ()"
            .formatted(query, FILE_NUMBER));
    run.execute("CREATE TEMP TABLE batches (filename VARCHAR, count BIGINT)");
    for (int first = 0; first < fileCount.getAsInt(); first += BATCH_FILES) {
      String batch =
          "FROM numbered WHERE "
              + FILE_NUMBER
              + " BETWEEN "
              + first
              + " AND "
              + (first + BATCH_FILES - 1);
      run.execute(written(batch) + " INSERT INTO batches SELECT filename, count FROM written");
    }
    return collect("FROM batches");
  }

  private String written(String query) {
    String destination =
        Sql.string(folder.nativeName(folder.location().child("copy-" + UUID.randomUUID())));
    return "WITH written AS (COPY (%s) TO %s (%s, RETURN_STATS))"
        .formatted(query, destination, options);
  }

  private List<Copied> collect(String sql) {
    List<Copied> files = new ArrayList<>();
    try (RowCursor rows = run.start(sql, List.of(SimpleType.STRING, SimpleType.BIGINT))) {
      while (rows.next()) {
        Location file = folder.location().resolve(String.valueOf(rows.get(0)));
        files.add(new Copied(file, (Long) Objects.requireNonNull(rows.get(1))));
      }
    }
    return files;
  }
}
