package dev.tarn.format;

import dev.tarn.api.DataType;
import dev.tarn.api.TarnException;
import dev.tarn.store.DataFile;
import dev.tarn.store.Requests;
import dev.tarn.store.StoreException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Files of one encoding, which an engine reads together. A row is the data columns followed by the
 * partition columns.
 */
public record FileScan(FileEncoding encoding, List<DataType> partitionTypes, List<ScanFile> files) {
  private static final int SAMPLED_FILES = 20;

  /**
   * Returns a scan for each set of files that are read alike, by name. None is empty. Deleted rows
   * are loaded now, since that may take a query of its own.
   */
  public static List<FileScan> group(List<DataType> partitionTypes, List<ScanFile> files) {
    Requests.forEach(
        files.stream().filter(file -> !file.file().isLocal()).toList(), FileScan::fetchFooter);
    Map<FileEncoding, List<ScanFile>> groups = new LinkedHashMap<>();
    FileEncoding last = null;
    Map<Integer, String> lastNames = Map.of();
    List<ScanFile> group = new ArrayList<>();
    for (ScanFile file : files) {
      FileEncoding encoding = file.encoding();
      encoding.context().execution().checkRunning();
      FieldIds ids = encoding.ids();
      Map<Integer, String> names = ids == null ? Map.of() : ids.namesIn(file.file(), encoding);
      if (!Objects.equals(encoding, last) || !names.equals(lastNames)) {
        group =
            groups.computeIfAbsent(
                ids == null
                    ? encoding
                    : new FileEncoding(
                        encoding.format(),
                        encoding.context(),
                        ids.rename(encoding.columns(), names)),
                unused -> new ArrayList<>());
        last = encoding;
        lastNames = names;
      }
      group.add(file.loaded());
    }
    return groups.entrySet().stream()
        .map(alike -> new FileScan(alike.getKey(), partitionTypes, alike.getValue()))
        .toList();
  }

  public Format format() {
    return encoding.format();
  }

  public FormatContext context() {
    return encoding.context();
  }

  public List<FileColumn> columns() {
    return encoding.columns();
  }

  public boolean hasDeletedRows() {
    return files.stream().anyMatch(file -> file.deleted() != null);
  }

  /** Returns whether a partition column, counted from 0, holds each row's index in its file. */
  public boolean isRowIndex(int partitionColumn) {
    return !files.isEmpty()
        && files.get(0).partitionValues().get(partitionColumn) == FileFact.ROW_INDEX;
  }

  /** Returns the scan of only these columns, for a format that finds columns by name. */
  public FileScan narrowed(List<Integer> kept) {
    int width = columns().size();
    List<Integer> data = kept.stream().filter(column -> column < width).toList();
    List<Integer> partition =
        kept.stream().filter(column -> column >= width).map(column -> column - width).toList();
    FileEncoding narrow = new FileEncoding(format(), context(), pick(columns(), data));
    return new FileScan(
        narrow,
        pick(partitionTypes, partition),
        files.stream()
            .map(file -> file.with(narrow, pick(file.partitionValues(), partition)))
            .toList());
  }

  /** Returns a few files, spread over the scan, that stand for all. */
  public List<DataFile> sample() {
    int count = Math.min(files.size(), SAMPLED_FILES);
    return IntStream.range(0, count)
        .mapToObj(i -> files.get((int) ((long) i * files.size() / count)).file())
        .toList();
  }

  /** Fills the caches, from which the footers are then read one by one. */
  private static void fetchFooter(ScanFile file) {
    try {
      if (file.encoding().ids() != null || !(file.encoding().format() instanceof RowFormat)) {
        file.encoding().format().fieldNames(file.file());
      }
    } catch (IOException | TarnException e) {
      // Anything but a failure of the store is met again by a reader, who may have leave to skip
      // it.
      StoreException.in(e)
          .ifPresent(
              failed -> {
                if (FormatErrors.changed(file.file(), e).isEmpty()) {
                  throw FormatErrors.damaged(file.file(), file.encoding().format().name(), e);
                }
              });
    }
  }

  private static <T extends @Nullable Object> List<T> pick(List<T> all, List<Integer> indexes) {
    return indexes.stream().map(all::get).toList();
  }
}
