package dev.tarn.format.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.value.Values;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of one document, which is an object or an array of objects. */
final class JsonRows {
  private final JsonInput input;
  private final JsonValues.ValueReader rowReader;
  private boolean started;
  private boolean inArray;

  /** Valid JSON that has another shape. */
  static final class NotARow extends JsonParseException {
    private static final long serialVersionUID = 1L;

    NotARow(JsonParser parser) {
      super(parser, "not an object");
    }
  }

  JsonRows(JsonInput input, JsonValues.ValueReader rowReader) {
    this.input = input;
    this.rowReader = rowReader;
  }

  /** Returns the next row, or null at the end. */
  @Nullable List<@Nullable Object> next() throws IOException {
    if (started && !inArray) {
      return null;
    }
    JsonToken token = input.parser.nextToken();
    if (!started && token == JsonToken.START_ARRAY) {
      inArray = true;
      token = input.parser.nextToken();
    }
    started = true;
    if (token == null || token == JsonToken.END_ARRAY) {
      inArray = false;
      return null;
    }
    input.startRecord();
    Object row = rowReader.read(input);
    if (row == null) {
      throw new NotARow(input.parser);
    }
    return Values.list(row);
  }

  /** Passes on every row, and returns false if the document then proved unusable as a whole. */
  boolean readAll(Consumer<List<@Nullable Object>> action) throws IOException {
    try {
      for (List<@Nullable Object> row = next(); row != null; row = next()) {
        action.accept(row);
      }
      return true;
    } catch (JsonProcessingException e) {
      input.giveUp(e);
      return false;
    }
  }
}
