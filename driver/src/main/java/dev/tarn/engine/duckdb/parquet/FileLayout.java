package dev.tarn.engine.duckdb.parquet;

import dev.tarn.format.binary.FileCalendar;
import dev.tarn.format.binary.FileCalendar.Scope;
import dev.tarn.format.parquet.Footer;
import dev.tarn.format.parquet.ParquetOptions;
import dev.tarn.format.parquet.Quirk;
import dev.tarn.format.parquet.StoredType;
import java.util.Map;
import java.util.Set;

/** All that the SQL for reading a file depends on. */
record FileLayout(
    StoredType.Group row,
    FileCalendar datetimes,
    FileCalendar int96,
    Map<Integer, Set<Quirk>> quirks) {
  boolean has(int column, Quirk quirk) {
    return quirks.getOrDefault(column, Set.of()).contains(quirk);
  }

  static FileLayout of(Footer footer, ParquetOptions options) {
    return new FileLayout(
        footer.row(),
        FileCalendar.stated(Scope.DATETIME, footer.sparkMetadata(), options.unstatedDatetimes()),
        FileCalendar.stated(Scope.INT96, footer.sparkMetadata(), options.unstatedInt96()),
        footer.quirks());
  }
}
