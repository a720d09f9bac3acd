package dev.tarn.function.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.TarnException;
import dev.tarn.format.lines.BadRecords;
import dev.tarn.format.lines.Inference;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A parsed JSON value, in which each number has the type that Spark's VARIANT gives it. */
sealed interface Variant {
  JsonFactory STRICT = new JsonFactory();
  Scalar NULL = new Scalar(SimpleType.VOID, null);
  Pattern STEP = Pattern.compile("\\[(\\d{1,9})]|\\.([^.\\[]+)|\\['([^']*)']|\\[\"([^\"]*)\"]");

  /** Returns the value as compact JSON. */
  String json();

  /** A number, a string, a truth value or null. */
  record Scalar(DataType type, @Nullable Object value) implements Variant {
    @Override
    public String json() {
      if (value instanceof String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
      }
      return value instanceof BigDecimal number ? number.toPlainString() : String.valueOf(value);
    }
  }

  /** An array. */
  record Items(List<Variant> items) implements Variant {
    @Override
    public String json() {
      return items.stream().map(Variant::json).collect(Collectors.joining(",", "[", "]"));
    }
  }

  /** An object, with its keys in order. */
  record Fields(Map<String, Variant> fields) implements Variant {
    @Override
    public String json() {
      return fields.entrySet().stream()
          .map(
              field ->
                  new Scalar(SimpleType.STRING, field.getKey()).json()
                      + ":"
                      + field.getValue().json())
          .collect(Collectors.joining(",", "{", "}"));
    }
  }

  static Variant parse(String document) {
    try (JsonParser parser = STRICT.createParser(document)) {
      if (parser.nextToken() != null) {
        return read(parser);
      }
    } catch (IOException e) {
      throw malformed(document);
    }
    throw malformed(document);
  }

  /**
   * Returns the function that takes the part at a path, which is {@link #NULL} if there is none.
   */
  static UnaryOperator<Variant> path(String text) {
    List<UnaryOperator<Variant>> steps = new ArrayList<>();
    Matcher step = STEP.matcher(text).region(Math.min(1, text.length()), text.length());
    for (; step.lookingAt(); step.region(step.end(), text.length())) {
      String token =
          IntStream.rangeClosed(1, step.groupCount())
              .mapToObj(step::group)
              .filter(Objects::nonNull)
              .findFirst()
              .orElseThrow();
      steps.add(
          step.group(1) != null
              ? element(Integer.parseInt(token))
              : value ->
                  value instanceof Fields object
                      ? object.fields().getOrDefault(token, NULL)
                      : NULL);
    }
    if (!text.startsWith("$") || step.regionStart() < text.length()) {
      throw Condition.INVALID_VARIANT_GET_PATH.error(
          "The path "
              + BadRecords.excerpt(text)
              + " is not valid. Start it with $, and go on with steps such as .name, ['name'] and [0].");
    }
    return root -> {
      Variant value = root;
      for (UnaryOperator<Variant> next : steps) {
        value = next.apply(value);
      }
      return value;
    };
  }

  private static UnaryOperator<Variant> element(int index) {
    return value ->
        value instanceof Items array && index < array.items().size()
            ? array.items().get(index)
            : NULL;
  }

  private static Variant read(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> readObject(parser);
      case START_ARRAY -> {
        List<Variant> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(read(parser));
        }
        yield new Items(items);
      }
      case VALUE_STRING -> new Scalar(SimpleType.STRING, parser.getText());
      case VALUE_TRUE, VALUE_FALSE -> new Scalar(SimpleType.BOOLEAN, parser.getBooleanValue());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(parser.getText());
      default -> NULL;
    };
  }

  private static Variant readObject(JsonParser parser) throws IOException {
    Map<String, Variant> fields = new TreeMap<>();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      if (fields.put(key, read(parser)) != null) {
        throw Condition.VARIANT_DUPLICATE_KEY.error(
            "A JSON object has the key "
                + Quoting.name(key)
                + " twice. Remove one, or use try_parse_json.");
      }
    }
    return new Fields(fields);
  }

  private static Variant number(String text) {
    if (!text.contains("e")
        && !text.contains("E")
        && Inference.typeOf(new BigDecimal(text)) instanceof DecimalType) {
      BigDecimal stripped = new BigDecimal(text).stripTrailingZeros();
      BigDecimal number = stripped.setScale(Math.max(0, stripped.scale()));
      return new Scalar(Inference.typeOf(number), number);
    }
    return new Scalar(SimpleType.DOUBLE, Double.valueOf(text));
  }

  private static TarnException malformed(String document) {
    return Condition.MALFORMED_RECORD_IN_PARSING.error(
        "The text "
            + BadRecords.excerpt(document)
            + " is not valid JSON. Correct it, or use try_parse_json.");
  }
}
