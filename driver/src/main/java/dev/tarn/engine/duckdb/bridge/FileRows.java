package dev.tarn.engine.duckdb.bridge;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Range;
import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import dev.tarn.api.TarnException;
import dev.tarn.format.Batch;
import dev.tarn.format.BatchReader;
import dev.tarn.format.FileScan;
import dev.tarn.format.FormatErrors;
import dev.tarn.format.RowFormat;
import dev.tarn.format.ScanFile;
import dev.tarn.format.Scanner;
import dev.tarn.format.SkippedFiles;
import dev.tarn.spi.Checkpoint;
import dev.tarn.store.DataFile;
import dev.tarn.store.ObjectStore;
import dev.tarn.store.ReadAhead;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows of files that a Java format reads. A file is first touched when its turn comes. After
 * the scan's own columns comes one that is false for a deleted row.
 */
public record FileRows(FileScan scan, RowFormat format) implements RowSource {
  private static final int GUESSED_BYTES_PER_VALUE = 6;

  private static final int MOST_FILES_AHEAD = 32;

  private static final long SMALL_FILE_BYTES = 1 << 20;

  private interface FileAction<T> {
    T run() throws IOException;
  }

  @Override
  public List<DataType> types() {
    List<DataType> types = new ArrayList<>();
    scan.columns().forEach(column -> types.add(column.type()));
    types.addAll(scan.partitionTypes());
    types.add(SimpleType.BOOLEAN);
    return types;
  }

  @Override
  public Optional<Integer> condition() {
    return scan.hasDeletedRows() ? Optional.of(types().size() - 1) : Optional.empty();
  }

  @Override
  public long estimatedRows() {
    long bytes = scan.files().stream().mapToLong(entry -> entry.file().size()).sum();
    return 1 + bytes / GUESSED_BYTES_PER_VALUE / Math.max(1, scan.columns().size());
  }

  @Override
  public Pass read(List<Integer> columns) {
    return new FilePass(columns);
  }

  /** Waiting takes most of the time that a small object needs. */
  private static void fetchIfSmall(ScanFile entry) {
    DataFile file = entry.file();
    if (file.store() instanceof ObjectStore store
        && file.size() <= Math.min(SMALL_FILE_BYTES, store.cacheSize() / (4 * MOST_FILES_AHEAD))) {
      try {
        store.copy(file, ImmutableRangeSet.of(Range.closedOpen(0L, file.size()))).close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Splits of a file that one thread reads in turn. */
  private record Part(ScanFile entry, List<Scanner.Split> splits) {}

  private final class FilePass implements Pass {
    private final Iterator<ScanFile> files =
        scan.files().stream().allMatch(entry -> entry.file().isLocal())
            ? scan.files().iterator()
            : new ReadAhead<>(scan.files().iterator(), MOST_FILES_AHEAD, FileRows::fetchIfSmall);
    private final Queue<Part> parts = new ArrayDeque<>();
    private final List<Integer> dataColumns;
    private final List<Integer> partitionColumns;
    private final Scanner scanner;
    private final SkippedFiles skipped = new SkippedFiles(scan.context());

    /** A split does not know how many rows come before it, so then a file is one part. */
    private final boolean numbersRows;

    FilePass(List<Integer> columns) {
      int width = scan.columns().size();
      dataColumns = columns.stream().filter(column -> column < width).toList();
      partitionColumns =
          columns.stream().filter(column -> column >= width).map(column -> column - width).toList();
      scanner = format.scanner(scan.columns(), dataColumns, scan.context());
      numbersRows =
          partitionColumns.stream()
              .anyMatch(column -> isCondition(column) || scan.isRowIndex(column));
    }

    @Override
    public synchronized @Nullable BatchReader next() {
      while (parts.isEmpty() && files.hasNext()) {
        ScanFile entry = files.next();
        List<Scanner.Split> splits =
            reading(entry, () -> scanner.split(entry.file())).orElse(List.of());
        (numbersRows ? List.of(splits) : Lists.partition(splits, 1))
            .forEach(some -> parts.add(new Part(entry, some)));
      }
      return parts.isEmpty() ? null : new PartReader(parts.remove());
    }

    private boolean isCondition(int partitionColumn) {
      return partitionColumn == scan.partitionTypes().size();
    }

    /** Libraries answer damaged bytes with any exception, and the user needs the file's name. */
    private <T> Optional<T> reading(ScanFile entry, FileAction<T> action) {
      return skipped.read(
          entry.file(),
          () ->
              Checkpoint.serving(
                  scan.context().execution(),
                  () -> {
                    try {
                      return action.run();
                    } catch (TarnException explained) {
                      throw explained;
                    } catch (IOException | RuntimeException e) {
                      throw FormatErrors.damaged(entry.file(), format.name(), e);
                    }
                  }));
    }

    private final class PartReader implements BatchReader {
      private final ScanFile entry;
      private final Iterator<Scanner.Split> splits;
      private final Supplier<LongPredicate> deleted;
      private @Nullable BatchReader reader;
      private long rowsBefore;

      PartReader(Part part) {
        entry = part.entry;
        splits = part.splits.iterator();
        deleted = Suppliers.memoize(() -> KeptRows.deletedIn(entry));
      }

      @Override
      public int read(Batch batch) {
        int rows = reading(entry, () -> readData(batch)).orElse(0);
        for (int i = 0; i < partitionColumns.size(); i++) {
          fill(batch, dataColumns.size() + i, partitionColumns.get(i), rows);
        }
        rowsBefore += rows;
        return rows;
      }

      @Override
      public void close() throws IOException {
        BatchReader open = reader;
        reader = null;
        if (open != null) {
          open.close();
        }
      }

      private int readData(Batch batch) throws IOException {
        int rows = reader == null ? 0 : reader.read(batch);
        while (rows == 0 && splits.hasNext()) {
          close();
          reader = splits.next().open();
          rows = reader.read(batch);
        }
        return rows;
      }

      private void fill(Batch batch, int target, int partitionColumn, int rows) {
        LongFunction<@Nullable Object> value;
        if (isCondition(partitionColumn)) {
          LongPredicate isDeleted = deleted.get();
          value = index -> !isDeleted.test(index);
        } else {
          Object constant = entry.partitionValues().get(partitionColumn);
          value = scan.isRowIndex(partitionColumn) ? Long::valueOf : index -> constant;
        }
        for (int row = 0; row < rows; row++) {
          batch.set(target, row, value.apply(rowsBefore + row));
        }
      }
    }
  }
}
