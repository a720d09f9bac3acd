package dev.tarn.cli.sql;

import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Prints the rows of one result. */
interface RowPrinter {
  void print(ResultSet row) throws SQLException;

  /** Prints what follows the last row. */
  default void finish() {}

  /** Returns a value as Spark prints it, but for BINARY, which is in hexadecimal. */
  static @Nullable String text(ResultSet row, int column, DataType type) throws SQLException {
    if (type != SimpleType.BINARY) {
      return row.getString(column);
    }
    byte[] bytes = row.getBytes(column);
    return bytes == null ? null : HexFormat.of().formatHex(bytes);
  }
}
