package dev.tarn.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.StructType;
import dev.tarn.format.FileColumn;
import dev.tarn.format.FormatContext;
import dev.tarn.format.lines.BadRecords;
import dev.tarn.format.lines.ParseMode;
import dev.tarn.value.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** JSON in strings, read and written as it is in files. The results may be shared by threads. */
public final class JsonStrings {
  private JsonStrings() {}

  /** Returns whether a type is a map whose keys are not strings, which JSON cannot give back. */
  public static boolean hasOtherKeys(DataType type) {
    return type instanceof MapType map && map.keyType().kind() != DataType.Kind.STRING;
  }

  /** Returns the parser of a struct, an array or a map. */
  public static Function<String, @Nullable Object> parser(DataType type, FormatContext context) {
    JsonOptions options = new JsonOptions(context);
    options.errors.refuseDropping("from_json");
    List<FileColumn> fields = type instanceof StructType struct ? FileColumn.of(struct) : List.of();
    int corruptField = options.errors.findCorruptColumn(fields);
    JsonValues.ValueReader reader = rootReader(type, new JsonValues(options));
    return text -> {
      try (JsonInput input = JsonInput.of(text, options)) {
        Object value = read(input, reader);
        String problem = input.problem();
        if (problem == null) {
          return value;
        } else if (options.errors.mode() == ParseMode.FAILFAST) {
          throw BadRecords.failFast("The text " + BadRecords.excerpt(text), problem);
        } else if (type instanceof StructType) {
          List<@Nullable Object> row =
              new ArrayList<>(
                  value == null ? Collections.nCopies(fields.size(), null) : Values.list(value));
          if (corruptField >= 0) {
            row.set(corruptField, text);
          }
          return row;
        }
        return value;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  public static Function<Object, String> printer(DataType type, FormatContext context) {
    return new JsonPrinter(new JsonOptions(context), type)::print;
  }

  public static DataType inferType(String text, FormatContext context) {
    JsonOptions options = new JsonOptions(context);
    try (JsonInput input = JsonInput.of(text, options)) {
      return new JsonInference(options).infer(input);
    } catch (IOException e) {
      throw Condition.MALFORMED_RECORD_IN_PARSING.error(
          "The text "
              + BadRecords.excerpt(text)
              + " is not valid JSON, so it has no schema. Correct it.",
          e);
    }
  }

  private static JsonValues.ValueReader rootReader(DataType type, JsonValues values) {
    JsonValues.ValueReader reader =
        type instanceof StructType struct
            ? values.row(FileColumn.of(struct))
            : values.reader(type, "value");
    if (type instanceof ArrayType array && array.elementType() instanceof StructType element) {
      JsonValues.ValueReader single = values.reader(element, "value");
      return input ->
          input.parser.hasToken(JsonToken.START_OBJECT)
              ? Collections.singletonList(single.read(input))
              : reader.read(input);
    }
    return reader;
  }

  private static @Nullable Object read(JsonInput input, JsonValues.ValueReader reader)
      throws IOException {
    try {
      if (input.parser.nextToken() == null) {
        return null;
      }
      Object value = reader.read(input);
      if (value == null) {
        input.complain(() -> "It does not have the shape of the schema.");
      }
      return value;
    } catch (JsonProcessingException e) {
      input.complain(() -> "It is not valid JSON.");
      return null;
    }
  }

  /**
   * Returns the parser's current value as compact JSON, and moves to its last token. Writing bytes,
   * as Spark does, escapes surrogate pairs.
   */
  public static String compact(JsonParser parser, JsonFactory factory) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try (JsonGenerator generator = factory.createGenerator(text)) {
      generator.copyCurrentStructure(parser);
    }
    return text.toString(StandardCharsets.UTF_8);
  }
}
