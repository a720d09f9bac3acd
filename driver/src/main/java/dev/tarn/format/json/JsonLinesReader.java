package dev.tarn.format.json;

import dev.tarn.format.FileColumn;
import dev.tarn.format.lines.BadRecords;
import dev.tarn.format.lines.FilePart;
import dev.tarn.format.lines.LineReader;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a part of a file in which each line is a document. */
final class JsonLinesReader extends JsonReader {
  private final LineReader lines;
  private final Deque<List<@Nullable Object>> pending = new ArrayDeque<>();

  JsonLinesReader(
      JsonOptions options, List<FileColumn> wanted, FilePart part, BadRecords badRecords) {
    super(options, wanted, badRecords);
    lines = options.files.lines(part);
  }

  @Override
  @Nullable List<@Nullable Object> nextRow() throws IOException {
    while (pending.isEmpty() && lines.next()) {
      try (JsonInput input = JsonInput.of(lines, options)) {
        if (!new JsonRows(input, rowReader).readAll(pending::add)) {
          pending.clear();
          pending.add(rowOfNulls());
        }
        if (!admit(input, lines.place(), lines::text)) {
          pending.clear();
        }
      }
    }
    return pending.poll();
  }

  @Override
  public void close() {
    lines.close();
  }
}
