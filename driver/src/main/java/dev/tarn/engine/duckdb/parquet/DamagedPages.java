package dev.tarn.engine.duckdb.parquet;

import dev.tarn.api.TarnException;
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

/** Finds the file behind an error in a Parquet page, for which DuckDB names none. */
public final class DamagedPages {
  private DamagedPages() {}

  /** Reads the scanned files one by one until the same kind of failure recurs. */
  public static Optional<TarnException> explain(
      SQLException failure, List<FileScan> scans, Connection connection) {
    if (!isPageError(failure)) {
      return Optional.empty();
    }
    for (FileScan scan :
        scans.stream().filter(scan -> scan.format() instanceof ParquetFormat).toList()) {
      for (ScanFile entry : scan.files()) {
        scan.context().execution().checkRunning();
        if (hasDamagedPage(entry.file(), connection)) {
          return Optional.of(FormatErrors.damaged(entry.file(), scan.format().name(), failure));
        }
      }
    }
    return Optional.empty();
  }

  private static boolean hasDamagedPage(DataFile file, Connection connection) {
    try (Statement statement = connection.createStatement()) {
      // A streamed result can lose the error's message, and one that is stored cannot.
      statement.execute(
          "SET VARIABLE probe = (SELECT max(hash(*COLUMNS(*))) FROM "
              + ParquetScan.reader(List.of(file.nativeName()))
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
