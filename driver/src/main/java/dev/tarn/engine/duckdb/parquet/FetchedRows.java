package dev.tarn.engine.duckdb.parquet;

import com.google.common.collect.Iterators;
import com.google.common.collect.RangeSet;
import dev.tarn.api.DataType;
import dev.tarn.engine.duckdb.bridge.RowSource;
import dev.tarn.format.Batch;
import dev.tarn.format.BatchReader;
import dev.tarn.format.FileScan;
import dev.tarn.format.ScanFile;
import dev.tarn.format.SkippedFiles;
import dev.tarn.format.parquet.Chunks;
import dev.tarn.spi.Checkpoint;
import dev.tarn.spi.Execution;
import dev.tarn.store.DataFile;
import dev.tarn.store.ObjectStore;
import dev.tarn.store.ReadAhead;
import dev.tarn.value.RowCursor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * The rows of Parquet objects, fetched a few row groups at a time as they are needed. DuckDB's own
 * reader wants all its files first, which a LIMIT does not need and the cache may not hold.
 */
public record FetchedRows(
    List<DataType> types, List<ScanFile> files, LocalFiles copies, long cacheSize)
    implements RowSource {
  private static final int MOST_FOOTERS_AHEAD = 32;
  private static final int MOST_RUNS_AHEAD = 8;
  private static final long MOST_RUN_BYTES = 16 << 20;
  private static final int GUESSED_BYTES_PER_VALUE = 3;

  private record Piece(FileScan scan, Chunks.Rows rows) {}

  @Override
  public long estimatedRows() {
    return 1
        + files.stream().mapToLong(file -> file.file().size()).sum()
            / GUESSED_BYTES_PER_VALUE
            / Math.max(1, types.size());
  }

  @Override
  public Pass read(List<Integer> columns) {
    Iterator<ScanFile> opened =
        new ReadAhead<>(files.iterator(), MOST_FOOTERS_AHEAD, file -> Chunks.of(file.file()));
    Iterator<Piece> pieces =
        new ReadAhead<>(
            Iterators.concat(Iterators.transform(opened, file -> pieces(file, columns).iterator())),
            MOST_RUNS_AHEAD,
            FetchedRows::fetch);
    Execution execution = files.get(0).encoding().context().execution();
    return () -> {
      Piece piece =
          Checkpoint.serving(
              execution,
              () -> {
                synchronized (pieces) {
                  return pieces.hasNext() ? pieces.next() : null;
                }
              });
      return piece == null
          ? null
          : new Reader(
              Checkpoint.serving(execution, () -> copies.read(piece.scan, piece.rows)),
              columns.size());
    };
  }

  /** Returns the test of whether a scan may read a column of a file. */
  public static Predicate<String> columnsOf(FileScan scan) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    scan.columns().forEach(column -> names.add(column.name()));
    return names::contains;
  }

  private List<Piece> pieces(ScanFile file, List<Integer> columns) {
    FileScan scan =
        FileScan.group(types.subList(file.encoding().columns().size(), types.size()), List.of(file))
            .get(0)
            .narrowed(columns);
    Optional<Chunks> chunks =
        file.file().size() == 0
            ? Optional.empty()
            : new SkippedFiles(scan.context()).read(file.file(), () -> Chunks.of(file.file()));
    return chunks.stream()
        .flatMap(
            found ->
                found
                    .runs(
                        columnsOf(scan),
                        Math.min(MOST_RUN_BYTES, cacheSize / (8 * MOST_RUNS_AHEAD)))
                    .stream())
        .map(rows -> new Piece(scan, rows))
        .toList();
  }

  private static void fetch(Piece piece) {
    DataFile file = piece.scan.files().get(0).file();
    if (file.store() instanceof ObjectStore store) {
      try {
        RangeSet<Long> bytes = Chunks.of(file).bytes(columnsOf(piece.scan), piece.rows);
        // Larger pieces would evict each other before their turn.
        if (Chunks.sizeOf(bytes) <= store.cacheSize() / (4 * MOST_RUNS_AHEAD)) {
          store.copy(file, bytes).close();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private record Reader(RowCursor cursor, int width) implements BatchReader {
    @Override
    public int read(Batch batch) {
      int rows = 0;
      for (; rows < batch.capacity() && cursor.next(); rows++) {
        for (int column = 0; column < width; column++) {
          batch.set(column, rows, cursor.get(column));
        }
      }
      return rows;
    }

    @Override
    public void close() {
      cursor.close();
    }
  }
}
