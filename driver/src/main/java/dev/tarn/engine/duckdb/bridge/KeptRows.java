package dev.tarn.engine.duckdb.bridge;

import com.google.common.base.Suppliers;
import dev.tarn.format.DeletedRows;
import dev.tarn.format.ScanFile;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBWritableVector;

/** Tells, a chunk at a time, which rows of some files have not been deleted. */
final class KeptRows {
  static final String NAME = "java_is_kept";

  private final List<Supplier<LongPredicate>> deletedByFile;
  private final JavaFailures failures;

  KeptRows(List<ScanFile> files, JavaFailures failures) {
    this.deletedByFile =
        files.stream()
            .<Supplier<LongPredicate>>map(file -> Suppliers.memoize(() -> deletedIn(file)))
            .toList();
    this.failures = failures;
  }

  static LongPredicate deletedIn(ScanFile file) {
    DeletedRows deleted = file.deleted();
    return deleted == null ? row -> false : deleted.load();
  }

  /** Takes the handle, the index of each row's file, and the row's index in that. None is NULL. */
  void test(DuckDBDataChunkReader input, DuckDBWritableVector output) {
    int rows = (int) input.rowCount();
    ByteBuffer files = DriverFields.READABLE_DATA.of(input.vector(1));
    ByteBuffer indexes = DriverFields.READABLE_DATA.of(input.vector(2));
    long[] kept = new long[rows];
    failures.guard(
        () -> {
          for (int row = 0; row < rows; ) {
            int file = files.getInt(row * Integer.BYTES);
            LongPredicate deleted = deletedByFile.get(file).get();
            for (; row < rows && files.getInt(row * Integer.BYTES) == file; row++) {
              kept[row] = deleted.test(indexes.getLong(row * Long.BYTES)) ? 0 : 1;
            }
          }
          return rows;
        });
    new FixedWidthSlots(output).setIntegers(kept, rows);
  }
}
