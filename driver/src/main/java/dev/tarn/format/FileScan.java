package dev.tarn.format;

import dev.tarn.api.DataType;
import dev.tarn.store.DataFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Files of one encoding, which an engine reads together. A row is the data columns followed by the
 * partition columns.
 */
public record FileScan(FileEncoding encoding, List<DataType> partitionTypes, List<ScanFile> files) {
  private static final int SAMPLED_FILES = 20;

  /** Returns a scan for each run of files that share their encoding. None is empty. */
  public static List<FileScan> group(List<DataType> partitionTypes, List<ScanFile> files) {
    List<FileScan> scans = new ArrayList<>();
    for (int first = 0, end = 1; end <= files.size(); end++) {
      FileEncoding encoding = files.get(first).encoding();
      if (end == files.size() || !Objects.equals(encoding, files.get(end).encoding())) {
        scans.add(new FileScan(encoding, partitionTypes, files.subList(first, end)));
        first = end;
      }
    }
    return scans;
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

  /** Returns a few files, spread over the scan, that stand for all. */
  public List<DataFile> sample() {
    int count = Math.min(files.size(), SAMPLED_FILES);
    return IntStream.range(0, count)
        .mapToObj(i -> files.get((int) ((long) i * files.size() / count)).file())
        .toList();
  }
}
