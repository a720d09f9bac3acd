package dev.tarn.engine.duckdb.bridge;

import dev.tarn.api.DataType;
import dev.tarn.api.TarnException;
import dev.tarn.format.Batch;
import dev.tarn.format.BatchReader;
import dev.tarn.format.FileColumn;
import dev.tarn.format.FileScan;
import dev.tarn.format.FormatErrors;
import dev.tarn.format.RowFormat;
import dev.tarn.format.ScanFile;
import dev.tarn.format.Scanner;
import dev.tarn.format.SkippedFiles;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of files that a Java format reads. A file is first touched when its turn comes. */
public record FileRows(FileScan scan, RowFormat format) implements RowSource {
  private static final int GUESSED_BYTES_PER_VALUE = 6;

  private interface FileAction<T> {
    T run() throws IOException;
  }

  @Override
  public List<DataType> types() {
    return Stream.concat(
            scan.columns().stream().map(FileColumn::type), scan.partitionTypes().stream())
        .toList();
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

  /** Libraries answer damaged bytes with any exception, and the user needs the file's name. */
  private <T> Optional<T> reading(ScanFile entry, SkippedFiles skipped, FileAction<T> action) {
    return skipped.read(
        entry.file(),
        () -> {
          try {
            return action.run();
          } catch (TarnException explained) {
            throw explained;
          } catch (IOException | RuntimeException e) {
            throw FormatErrors.damaged(entry.file(), format.name(), e);
          }
        });
  }

  private record Part(ScanFile entry, Scanner.Split split) {}

  private final class FilePass implements Pass {
    private final Iterator<ScanFile> files = scan.files().iterator();
    private final Queue<Part> parts = new ArrayDeque<>();
    private final List<Integer> dataColumns;
    private final List<Integer> partitionColumns;
    private final Scanner scanner;
    private final SkippedFiles skipped = new SkippedFiles(scan.context());

    FilePass(List<Integer> columns) {
      int width = scan.columns().size();
      dataColumns = columns.stream().filter(column -> column < width).toList();
      partitionColumns =
          columns.stream().filter(column -> column >= width).map(column -> column - width).toList();
      scanner = format.scanner(scan.columns(), dataColumns, scan.context());
    }

    @Override
    public @Nullable BatchReader next() {
      for (Part part = nextPart(); part != null; part = nextPart()) {
        Optional<BatchReader> reader = reading(part.entry, skipped, part.split::open);
        if (reader.isPresent()) {
          return new PartReader(part.entry, reader.get());
        }
      }
      return null;
    }

    private synchronized @Nullable Part nextPart() {
      while (parts.isEmpty() && files.hasNext()) {
        ScanFile entry = files.next();
        reading(entry, skipped, () -> scanner.split(entry.file()))
            .orElse(List.of())
            .forEach(split -> parts.add(new Part(entry, split)));
      }
      return parts.poll();
    }

    private final class PartReader implements BatchReader {
      private final ScanFile entry;
      private final BatchReader reader;

      PartReader(ScanFile entry, BatchReader reader) {
        this.entry = entry;
        this.reader = reader;
      }

      @Override
      public int read(Batch batch) {
        int rows = reading(entry, skipped, () -> reader.read(batch)).orElse(0);
        for (int i = 0; i < partitionColumns.size(); i++) {
          Object value = entry.partitionValues().get(partitionColumns.get(i));
          for (int row = 0; row < rows; row++) {
            batch.set(dataColumns.size() + i, row, value);
          }
        }
        return rows;
      }

      @Override
      public void close() throws IOException {
        reader.close();
      }
    }
  }
}
