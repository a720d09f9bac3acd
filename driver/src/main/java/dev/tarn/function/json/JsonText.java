package dev.tarn.function.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.tarn.format.json.JsonStrings;
import java.io.IOException;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;

/** Reads JSON as leniently as Hive did, for the functions that take no options. */
final class JsonText {
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .enable(
              JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  /** Takes what it needs from a parser that is at a document's first token. */
  @FunctionalInterface
  interface Extractor<T> {
    @Nullable T extract(JsonParser parser) throws IOException;
  }

  private JsonText() {}

  /** Returns what the extractor finds, or null if the document is empty or malformed. */
  static <T> @Nullable T read(String document, Extractor<T> extractor) {
    try (JsonParser parser = FACTORY.createParser(document)) {
      return parser.nextToken() == null ? null : extractor.extract(parser);
    } catch (IOException malformed) {
      return null;
    }
  }

  /** Returns the current value as compact JSON, and moves to its last token. */
  static String copy(JsonParser parser) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator generator = FACTORY.createGenerator(text)) {
      generator.copyCurrentStructure(parser);
    }
    return text.toString();
  }

  /** Like {@link #copy}, but with surrogate pairs escaped. */
  static String copyEscaped(JsonParser parser) throws IOException {
    return JsonStrings.compact(parser, FACTORY);
  }
}
