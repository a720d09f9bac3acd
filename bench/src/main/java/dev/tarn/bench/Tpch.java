package dev.tarn.bench;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** TPC-H's tables as Parquet files, and its queries. */
record Tpch(Path folder) {
  /** Writes the tables that the folder does not have yet. */
  static Tpch generate(Path folder, double scale) throws IOException, SQLException {
    for (TpchTable<?> table : TpchTable.getTables()) {
      Path target = folder.resolve(table.getTableName());
      if (Files.notExists(target)) {
        Path partial = Files.createDirectories(folder.resolve(table.getTableName() + ".partial"));
        write(table, scale, partial.resolve("data.parquet"));
        Files.move(partial, target);
      }
    }
    return new Tpch(folder);
  }

  List<String> attachAll(Contender contender) {
    return TpchTable.getTables().stream()
        .map(table -> attach(contender, table.getTableName()))
        .toList();
  }

  String attach(Contender contender, String table) {
    return contender.attach(table, "parquet", folder.resolve(table));
  }

  /** Returns a query, without Trino's decimal literals, and with its view as a WITH clause. */
  static String query(int number) {
    try (InputStream in =
        Objects.requireNonNull(
            TpchTable.class.getResourceAsStream("queries/q" + number + ".sql"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .replaceAll("--.*", "")
          .replaceAll("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)")
          .replaceAll("decimal '(.*?)'", "$1")
          .replace(";", "")
          .strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static <E extends TpchEntity> void write(TpchTable<E> table, double scale, Path file)
      throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("SET memory_limit = '2GB'");
      statement.execute("SET temp_directory = '" + file.resolveSibling("_spill") + "'");
      statement.execute(
          table.getColumns().stream()
              .map(column -> column.getColumnName() + " " + type(column))
              .collect(Collectors.joining(", ", "CREATE TABLE generated_rows (", ")")));
      try (DuckDBAppender appender =
          connection.unwrap(DuckDBConnection.class).createAppender("generated_rows")) {
        for (E row : table.createGenerator(scale, 1, 1)) {
          appender.beginRow();
          for (TpchColumn<E> column : table.getColumns()) {
            append(appender, column, row);
          }
          appender.endRow();
        }
      }
      statement.execute("COPY generated_rows TO '" + file + "'");
    }
  }

  private static String type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "BIGINT";
      case DOUBLE -> "DECIMAL(15,2)";
      case INTEGER, DATE, VARCHAR -> column.getType().getBase().name();
    };
  }

  private static <E extends TpchEntity> void append(
      DuckDBAppender appender, TpchColumn<E> column, E row) throws SQLException {
    switch (column.getType().getBase()) {
      case IDENTIFIER -> appender.append(column.getIdentifier(row));
      case INTEGER -> appender.append(column.getInteger(row));
      case DOUBLE ->
          appender.append(BigDecimal.valueOf(Math.round(column.getDouble(row) * 100), 2));
      case DATE -> appender.append(LocalDate.ofEpochDay(column.getDate(row)));
      case VARCHAR -> appender.append(column.getString(row));
    }
  }
}
