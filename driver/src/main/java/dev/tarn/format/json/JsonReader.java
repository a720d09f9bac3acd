package dev.tarn.format.json;

import dev.tarn.format.Batch;
import dev.tarn.format.FileColumn;
import dev.tarn.format.lines.BadRecords;
import dev.tarn.format.lines.Place;
import dev.tarn.format.lines.RecordReader;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns documents into rows, and applies the parse mode to each document as a whole. */
abstract class JsonReader extends RecordReader {
  final JsonOptions options;
  final JsonValues.ValueReader rowReader;
  private final BadRecords badRecords;
  private final int width;
  private final int corruptColumn;
  private @Nullable String corruptText;
  private List<@Nullable Object> current = List.of();

  JsonReader(JsonOptions options, List<FileColumn> wanted, BadRecords badRecords) {
    this.options = options;
    this.rowReader = new JsonValues(options).row(wanted);
    this.badRecords = badRecords;
    this.width = wanted.size();
    this.corruptColumn = options.errors.findCorruptColumn(wanted);
  }

  /** Returns the next row, or null at the end. */
  abstract @Nullable List<@Nullable Object> nextRow() throws IOException;

  @Override
  protected final boolean advance() throws IOException {
    List<@Nullable Object> row = nextRow();
    current = row == null ? List.of() : row;
    return row != null;
  }

  @Override
  protected final void store(Batch batch, int row) {
    for (int i = 0; i < width; i++) {
      batch.set(i, row, i == corruptColumn ? corruptText : current.get(i));
    }
  }

  /** Returns whether a document that has been read to its end gives rows. */
  final boolean admit(JsonInput input, Place place, Supplier<String> text) throws IOException {
    String problem = input.problem();
    corruptText = problem == null || corruptColumn < 0 ? null : text.get();
    if (problem != null) {
      return badRecords.admit(place, () -> problem);
    } else if (input.hasTrailingText()) {
      badRecords.note(
          place,
          1,
          () ->
              "Only its first JSON value is read. Give each value a line of its own, and leave the option `multiLine` off.");
    }
    return true;
  }

  final List<@Nullable Object> rowOfNulls() {
    return Collections.nCopies(width, null);
  }
}
