package dev.tarn.engine.duckdb.parquet;

import dev.tarn.api.TarnException;
import dev.tarn.engine.duckdb.sql.Sql;
import dev.tarn.format.FileScan;
import dev.tarn.format.FormatErrors;
import dev.tarn.format.ScanFile;
import dev.tarn.format.parquet.ParquetFormat;
import dev.tarn.store.DataFile;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Finds the file behind an error in a Parquet page, for which DuckDB names none. */
public final class DamagedPages {
  private DamagedPages() {}

  /** Reads the scanned files one by one until the same kind of failure recurs. */
  public static Optional<TarnException> explain(
      SQLException failure,
      List<FileScan> scans,
      Function<DataFile, List<String>> names,
      Connection connection) {
    if (!isPageError(failure)) {
      return Optional.empty();
    }
    for (FileScan scan :
        scans.stream().filter(scan -> scan.format() instanceof ParquetFormat).toList()) {
      for (ScanFile entry : scan.files()) {
        scan.context().execution().checkRunning();
        // The copy of an object has only the columns that were read.
        String columns =
            entry.file().isLocal()
                ? "*"
                : "lambda name: lower(name) IN "
                    + scan.columns().stream()
                        .map(column -> "lower(" + Sql.string(column.name()) + ")")
                        .collect(Collectors.joining(", ", "[", "]"));
        if (names.apply(entry.file()).stream()
            .anyMatch(name -> hasDamagedPage(name, columns, connection))) {
          return Optional.of(FormatErrors.damaged(entry.file(), scan.format().name(), failure));
        }
      }
    }
    return Optional.empty();
  }

  private static boolean hasDamagedPage(String file, String columns, Connection connection) {
    try (Statement statement = connection.createStatement()) {
      // A streamed result can lose the error's message, and one that is stored cannot.
      statement.execute(
          "SET VARIABLE probe = (SELECT max(hash(*COLUMNS("
              + columns
              + "))) FROM "
              + ParquetScan.reader(List.of(file))
              + ")");
      return false;
    } catch (SQLException e) {
      return isPageError(e);
    }
  }

  private static boolean isPageError(SQLException failure) {
    String message = String.valueOf(failure.getMessage());
    return (message.startsWith("Invalid Error") && !message.contains("BYTE_STREAM_SPLIT"))
        || message.startsWith("Invalid Input Error: Invalid JSON found");
  }
}
