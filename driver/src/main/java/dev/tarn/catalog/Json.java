package dev.tarn.catalog;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.tarn.api.Quoting;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object, built and read by key. It rests on Jackson's streaming layer alone, because the
 * first use of its tree model takes 160 ms more, of the 1.3 s from starting a JVM to the first row.
 */
public final class Json {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

  /** Text that is not JSON, or not of the expected shape. */
  public static final class MalformedException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public MalformedException(String message) {
      super(message);
    }

    MalformedException(String message, Throwable cause) {
      super(message, cause);
    }
  }

  public static Json parse(String text) {
    try (JsonParser parser = FACTORY.createParser(text)) {
      if (parser.nextToken() == JsonToken.START_OBJECT
          && read(parser) instanceof Json object
          && parser.nextToken() == null) {
        return object;
      }
      throw new MalformedException("the text is not one JSON object");
    } catch (IOException e) {
      throw new MalformedException("the text is not JSON", e);
    }
  }

  /** Adds a string, number, boolean, collection, map or object. An absent value adds nothing. */
  public Json put(String key, @Nullable Object value) {
    if (value != null) {
      members.put(key, value);
    }
    return this;
  }

  /** Adds the JSON form of a value, if there is a value. */
  public <T> Json put(String key, @Nullable T value, Function<T, Object> form) {
    return value == null ? this : put(key, form.apply(value));
  }

  public Json copy() {
    Json copy = new Json();
    copy.members.putAll(members);
    return copy;
  }

  public Json remove(String key) {
    members.remove(key);
    return this;
  }

  public boolean has(String key) {
    return members.get(key) != null;
  }

  public boolean isEmpty() {
    return members.isEmpty();
  }

  public String string(String key) {
    return get(key, String.class);
  }

  public @Nullable String optionalString(String key) {
    return has(key) ? string(key) : null;
  }

  public long number(String key) {
    return get(key, BigDecimal.class).longValue();
  }

  public int integer(String key) {
    return get(key, BigDecimal.class).intValue();
  }

  public boolean flag(String key) {
    return get(key, Boolean.class);
  }

  public Json object(String key) {
    return get(key, Json.class);
  }

  public <T> @Nullable T optional(String key, Function<Json, T> reader) {
    return has(key) ? reader.apply(object(key)) : null;
  }

  public List<String> strings(String key) {
    return list(key, String.class);
  }

  public <T> List<T> objects(String key, Function<Json, T> reader) {
    return list(key, Json.class).stream().map(reader).toList();
  }

  public Map<String, String> stringMap(String key) {
    return map(key, Json::string);
  }

  /** Reads each member of an inner object with an accessor such as {@link #integer}. */
  public <T> Map<String, T> map(String key, BiFunction<Json, String, T> accessor) {
    Json inner = object(key);
    Map<String, T> map = new LinkedHashMap<>();
    inner.members.keySet().forEach(name -> map.put(name, accessor.apply(inner, name)));
    return map;
  }

  public <T> T get(String key, Class<T> kind) {
    return as(members.get(key), kind, key);
  }

  /** Returns a parsed value as the kind that it must be. */
  public static <T> T as(@Nullable Object value, Class<T> kind, String what) {
    if (value == null || !kind.isInstance(value)) {
      throw new MalformedException(Quoting.name(what) + " is missing or of the wrong kind");
    }
    return kind.cast(value);
  }

  @Override
  public String toString() {
    StringWriter text = new StringWriter();
    try (JsonGenerator generator = FACTORY.createGenerator(text)) {
      write(generator, this);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  public <T> List<T> list(String key, Class<T> kind) {
    List<?> items = get(key, List.class);
    return items.stream().map(item -> as(item, kind, key)).toList();
  }

  private static @Nullable Object read(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      Json object = new Json();
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String key = parser.currentName();
        parser.nextToken();
        object.members.put(key, read(parser));
      }
      return object;
    } else if (token == JsonToken.START_ARRAY) {
      List<@Nullable Object> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(read(parser));
      }
      return items;
    } else if (token.isNumeric()) {
      return parser.getDecimalValue();
    } else if (token.isBoolean()) {
      return parser.getBooleanValue();
    }
    return token == JsonToken.VALUE_NULL ? null : parser.getText();
  }

  private static void write(JsonGenerator generator, @Nullable Object value) throws IOException {
    if (value instanceof Json object) {
      write(generator, object.members);
    } else if (value instanceof Map<?, ?> map) {
      generator.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        generator.writeFieldName(String.valueOf(entry.getKey()));
        write(generator, entry.getValue());
      }
      generator.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      generator.writeStartArray();
      for (Object item : items) {
        write(generator, item);
      }
      generator.writeEndArray();
    } else {
      generator.writeObject(value);
    }
  }
}
