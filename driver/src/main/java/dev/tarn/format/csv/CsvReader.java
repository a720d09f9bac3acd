package dev.tarn.format.csv;

import dev.tarn.api.Quoting;
import dev.tarn.format.Batch;
import dev.tarn.format.FileColumn;
import dev.tarn.format.FormatErrors;
import dev.tarn.format.RewriteCheck;
import dev.tarn.format.lines.BadRecords;
import dev.tarn.format.lines.Cell;
import dev.tarn.format.lines.FilePart;
import dev.tarn.format.lines.ParseMode;
import dev.tarn.format.lines.RecordReader;
import dev.tarn.store.DataFile;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns the records of one part of a file into rows. */
final class CsvReader extends RecordReader {
  private final CsvOptions options;
  private final CsvLayout layout;
  private final BadRecords badRecords;
  private final Cell[] cells;
  private final int[] fieldOfCell;

  private final boolean widthMatters;
  private final DataFile file;
  private final boolean isWrittenByTable;
  private final CsvRecords records;
  private final CsvFields fields;
  private int width;
  private boolean atHeader;
  private boolean isReordered;
  private int firstWidth = -1;

  CsvReader(
      CsvOptions options,
      CsvLayout layout,
      List<FileColumn> wanted,
      FilePart part,
      BadRecords badRecords) {
    this.options = options;
    this.layout = layout;
    this.badRecords = badRecords;
    cells = wanted.stream().map(options.values::cell).toArray(Cell[]::new);
    fieldOfCell = wanted.stream().mapToInt(layout::fieldOf).toArray();
    width = layout.width();
    // Spark does not count the fields of a record from which it takes only some.
    widthMatters = !options.columnPruning || wanted.containsAll(layout.dataColumns());
    file = part.file();
    isWrittenByTable = file.name().startsWith("part-");
    atHeader = options.header && part.isFirst();
    if (options.matchHeader && !part.isFirst()) {
      CsvHeader.read(part.file(), options).ifPresent(this::follow);
    }
    records = new CsvRecords(options, part);
    fields = records.fields();
  }

  @Override
  protected boolean advance() {
    while (records.next()) {
      firstWidth = firstWidth < 0 ? fields.count() : firstWidth;
      if (options.files.isRewriting() && !isReordered) {
        options.files.checkWidth(records.place(), fields.count());
      }
      if (atHeader) {
        atHeader = false;
        if (options.checkHeader) {
          checkHeader();
        } else if (options.matchHeader) {
          follow(new CsvHeader(fields.texts(), options, file));
        }
      } else if (readRecord()) {
        return true;
      }
    }
    return false;
  }

  @Override
  protected void store(Batch batch, int row) {
    for (int i = 0; i < cells.length; i++) {
      cells[i].store(batch, i, row);
    }
  }

  @Override
  public void close() {
    records.close();
  }

  private void follow(CsvHeader header) {
    header
        .reorder(layout.names())
        .ifPresent(
            moved -> {
              Arrays.setAll(
                  fieldOfCell, i -> moved.getOrDefault(fieldOfCell[i], CsvLayout.NO_FIELD));
              width = header.width();
              isReordered = true;
              if (options.files.isRewriting()
                  && moved.values().stream().filter(field -> field < width).count() < width) {
                throw RewriteCheck.refusal(
                    file,
                    "Its header has a column that the table does not declare. Add that with ALTER"
                        + " TABLE.");
              }
            });
  }

  private void checkHeader() {
    for (FileColumn column : layout.dataColumns()) {
      int field = layout.fieldOf(column);
      if (fields.count() != width
          || !options.settings.sameName(
              column.name(), Objects.requireNonNullElse(fields.text(field), ""))) {
        throw FormatErrors.unreadable(
            file,
            "Its header %s does not list the table's columns, %s. Correct it, or remove the option `enforceSchema`."
                .formatted(
                    BadRecords.excerpt(records.text()),
                    layout.dataColumns().stream()
                        .map(each -> Quoting.name(each.name()))
                        .collect(Collectors.joining(", "))));
      }
    }
  }

  /** Fills the cells, and returns whether the record gives a row. */
  private boolean readRecord() {
    Cell malformed = null;
    Cell repaired = null;
    int corrupt = -1;
    for (int i = 0; i < cells.length; i++) {
      int field = fieldOfCell[i];
      if (field >= fields.count()) {
        cells[i].set(cells[i].column().whenAbsent());
      } else if (field == CsvLayout.NO_FIELD || fields.isNull(field)) {
        cells[i].set(null);
        corrupt = field == CsvLayout.NO_FIELD ? i : corrupt;
      } else {
        Cell.Outcome outcome = fields.read(field, cells[i]);
        malformed = malformed == null && outcome == Cell.Outcome.MALFORMED ? cells[i] : malformed;
        repaired = outcome == Cell.Outcome.REPAIRED ? cells[i] : repaired;
      }
    }
    if (options.files.isRewriting() && malformed == null) {
      options.files.checkDigits(records.place(), Arrays.asList(cells));
    }
    boolean isMalformed = malformed != null || (fields.count() != width && widthMatters);
    if (isMalformed && corrupt >= 0) {
      cells[corrupt].set(records.text());
    }
    if (isMalformed && (malformed != null || options.errors.mode() != ParseMode.PERMISSIVE)) {
      return badRecords.admit(records.place(), problem(malformed));
    } else if (repaired != null || !hasExpectedWidth() || fields.hasBadQuote()) {
      badRecords.note(records.place(), 1, problem(repaired));
    }
    return true;
  }

  /**
   * A file that a table wrote has the width that the table had then, which deserves no warning. A
   * rewrite loses nothing of any file whose records all lack the same last columns.
   */
  private boolean hasExpectedWidth() {
    return fields.count() == width
        || ((isWrittenByTable || options.files.isRewriting()) && fields.count() == firstWidth);
  }

  private Supplier<String> problem(@Nullable Cell cell) {
    return () -> {
      if (fields.hasBadQuote()) {
        return "A quote in it is not closed or not escaped. Check the options `quote`, `escape` and"
            + " `multiLine`.";
      } else if (cell != null && hasExpectedWidth()) {
        return cell.problem() + CsvValues.advice(cell.column().type());
      }
      return wrongWidth();
    };
  }

  private String wrongWidth() {
    int found = fields.count();
    String lost =
        layout.dataColumns().stream()
            .filter(column -> layout.fieldOf(column) >= found)
            .findFirst()
            .map(column -> "the column " + Quoting.name(column.name()) + " has no value")
            .orElse("those after that are ignored");
    return "It has %d %s where the table has %d, so %s. Check the options `sep`, `header` and `skipLines`."
        .formatted(found, found == 1 ? "field" : "fields", width, lost);
  }
}
