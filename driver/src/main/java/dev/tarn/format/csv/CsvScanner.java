package dev.tarn.format.csv;

import dev.tarn.format.FileColumn;
import dev.tarn.format.Scanner;
import dev.tarn.format.lines.BadRecords;
import dev.tarn.store.DataFile;
import java.util.List;

/** Reads chosen columns of CSV files. */
final class CsvScanner implements Scanner {
  private final CsvOptions options;
  private final CsvLayout layout;
  private final List<FileColumn> wanted;
  private final long partSize;
  private final BadRecords badRecords;

  CsvScanner(CsvOptions options, List<FileColumn> columns, List<Integer> wanted, long partSize) {
    this.options = options;
    this.layout = new CsvLayout(columns, options.errors);
    this.wanted = wanted.stream().map(columns::get).toList();
    this.partSize = partSize;
    this.badRecords = new BadRecords(options.files, options.errors.mode());
    options.errors.checkWanted(this.wanted);
  }

  @Override
  public List<Split> split(DataFile file) {
    return CsvRecords.divide(file, partSize, options).stream()
        .<Split>map(part -> () -> new CsvReader(options, layout, wanted, part, badRecords))
        .toList();
  }
}
