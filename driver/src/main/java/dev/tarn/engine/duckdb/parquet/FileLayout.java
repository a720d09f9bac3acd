package dev.tarn.engine.duckdb.parquet;

import dev.tarn.format.binary.FileCalendar;
import dev.tarn.format.binary.FileCalendar.Scope;
import dev.tarn.format.parquet.Footer;
import dev.tarn.format.parquet.ParquetOptions;
import dev.tarn.format.parquet.StoredType;

/** All that the SQL for reading a file depends on. */
record FileLayout(StoredType.Group row, FileCalendar datetimes, FileCalendar int96) {
  static FileLayout of(Footer footer, ParquetOptions options) {
    return new FileLayout(
        footer.row(),
        FileCalendar.stated(Scope.DATETIME, footer.sparkMetadata(), options.unstatedDatetimes()),
        FileCalendar.stated(Scope.INT96, footer.sparkMetadata(), options.unstatedInt96()));
  }
}
