package dev.tarn.format.json;

import dev.tarn.format.FileColumn;
import dev.tarn.format.lines.BadRecords;
import dev.tarn.format.lines.FilePart;
import dev.tarn.format.lines.LineReader;
import dev.tarn.format.lines.Place;
import dev.tarn.store.DataFile;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file that is one document. A fault at its very end changes all of its rows, so the file
 * is read twice rather than held in memory.
 */
final class JsonDocumentReader extends JsonReader {
  private final DataFile file;
  private boolean judged;
  private @Nullable JsonInput input;
  private @Nullable JsonRows rows;

  JsonDocumentReader(
      JsonOptions options, List<FileColumn> wanted, DataFile file, BadRecords badRecords) {
    super(options, wanted, badRecords);
    this.file = file;
  }

  @Override
  @Nullable List<@Nullable Object> nextRow() throws IOException {
    if (!judged) {
      judged = true;
      try (JsonInput trial = JsonInput.of(file, options)) {
        boolean usable = new JsonRows(trial, rowReader).readAll(row -> {});
        if (!admit(trial, new Place(FilePart.whole(file), trial.problemLine()), this::wholeText)) {
          return null;
        } else if (!usable) {
          return rowOfNulls();
        }
      }
      input = JsonInput.of(file, options);
      rows = new JsonRows(input, rowReader);
    }
    return rows == null ? null : rows.next();
  }

  @Override
  public void close() throws IOException {
    if (input != null) {
      input.close();
    }
  }

  private String wholeText() {
    try (LineReader lines = options.files.lines(FilePart.whole(file))) {
      lines.rest();
      return lines.text();
    }
  }
}
