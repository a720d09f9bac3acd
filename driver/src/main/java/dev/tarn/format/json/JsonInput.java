package dev.tarn.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.tarn.format.lines.Bytes;
import dev.tarn.format.lines.LineReader;
import dev.tarn.store.DataFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One JSON document that is being read, and the first thing that was wrong with its values. */
final class JsonInput implements Closeable {
  /** The bytes behind a parser, by their offsets. */
  interface Source {
    String text(long from, long to);

    /** Says that the bytes before this offset are no longer needed. */
    default void release(long offset) {}
  }

  final JsonParser parser;
  private final JsonFactory factory;
  private final @Nullable Source source;
  private @Nullable String problem;
  private int problemLine = 1;

  private JsonInput(JsonParser parser, JsonFactory factory, @Nullable Source source) {
    this.parser = parser;
    this.factory = factory;
    this.source = source;
  }

  static JsonInput of(String text, JsonOptions options) throws IOException {
    return new JsonInput(options.factory.createParser(text), options.factory, null);
  }

  static JsonInput of(LineReader line, JsonOptions options) throws IOException {
    return new JsonInput(
        options.factory.createParser(line.buffer(), line.start(), line.end() - line.start()),
        options.factory,
        (from, to) ->
            Bytes.text(line.buffer(), line.start() + (int) from, line.start() + (int) to));
  }

  static JsonInput of(DataFile file, JsonOptions options) throws IOException {
    RetainedInput bytes = new RetainedInput(file, options.files);
    return new JsonInput(options.factory.createParser(bytes), options.factory, bytes);
  }

  /** Returns the current value as JSON: from a file as it is spelled there, or else compacted. */
  String valueText() throws IOException {
    if (source == null) {
      return JsonStrings.compact(parser, factory);
    } else if (parser.currentToken().isScalarValue()) {
      return parser.getText();
    }
    long start = parser.currentTokenLocation().getByteOffset();
    return source.text(start, parser.skipChildren().currentLocation().getByteOffset());
  }

  /** Says that the current token starts a record, so that a long file is not kept whole. */
  void startRecord() {
    if (source != null) {
      source.release(parser.currentTokenLocation().getByteOffset());
    }
  }

  /** Returns whether more than blanks follows the first value. */
  boolean hasTrailingText() throws IOException {
    try {
      return parser.nextToken() != null;
    } catch (JsonProcessingException e) {
      return true;
    }
  }

  void complain(Supplier<String> sentence) {
    if (problem == null) {
      problem = sentence.get();
      problemLine = parser.currentTokenLocation().getLineNr();
    }
  }

  /** Takes the reason why nothing of the document can be used. */
  void giveUp(JsonProcessingException cause) {
    problemLine = Math.max(1, parser.currentLocation().getLineNr());
    String reason = Objects.toString(cause.getOriginalMessage(), "");
    if (cause instanceof JsonRows.NotARow) {
      problem = "It holds a JSON value that is not an object.";
    } else if (reason.contains("UTF-8")) {
      problem = "It is not valid UTF-8. Set the option `encoding`.";
    } else {
      problem =
          "It is not valid JSON, near column "
              + parser.currentLocation().getColumnNr()
              + ". If records span lines, set the option `multiLine` to 'true'; for comments and"
              + " other lax JSON there are options such as `allowComments`.";
    }
  }

  @Nullable String problem() {
    return problem;
  }

  /** Returns the line of the document on which the problem is. */
  int problemLine() {
    return problemLine;
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }
}
