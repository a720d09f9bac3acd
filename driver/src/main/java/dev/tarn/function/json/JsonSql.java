package dev.tarn.function.json;

import dev.tarn.api.ArrayType;
import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.expression.Literal;
import dev.tarn.function.SqlForms;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * SQL forms of the JSON functions. DuckDB answers for ordinary documents. It accepts some that
 * Spark rejects, takes the first of two equal keys and respells numbers, so those go to Java.
 */
final class JsonSql {
  /**
   * What may be a trailing comma, NaN, an infinity or a negative zero. Searches for one first
   * character are the fastest.
   */
  private static final List<String> IRREGULAR =
      List.of(",\\s*([]}]|%s)", ":\\s*(%s)", "\\[\\s*(%s)").stream()
          .map(pattern -> pattern.formatted("-?(?i:nan|inf)|-0[^.0-9]"))
          .toList();

  /**
   * An error costs the engine far more than a parse, so text that starts otherwise is not tried.
   */
  private static final String OPENING = "^\\s*([{]\\s*\"|[[])";

  /** An escape that could spell a key a second time. */
  private static final String ESCAPED_ASCII = "\\\\u00[2-7]";

  /** Each key doubles the states that a search can need. */
  private static final int MOST_KEYS_IN_A_PATTERN = 6;

  /** An object, an array, or a number that Java prints in another way. */
  private static final String RESPELLED = "^([[{]|-?[0-9.]+[eE]|-?[0-9]{8,}[.]|-?0[.]000)";

  /** The digits of a decimal that survive a trip through a double. */
  private static final int EXACT_DIGITS = 15;

  private static final int MOST_PLAIN_SCALE = 6;
  private static final Pattern PLAIN_KEY = Pattern.compile("[\\p{L}\\p{N}_ @.-]+");

  private final List<RexNode> operands = new ArrayList<>();
  private int variables;

  /** A value, and the condition under which it is Spark's. */
  private record Checked(String value, String isRight) {}

  /** Starts the form of a call with these operands, and adds its own constants after them. */
  JsonSql(List<RexNode> first) {
    operands.addAll(first);
  }

  List<RexNode> operands() {
    return operands;
  }

  static boolean isPlainKey(String key) {
    return PLAIN_KEY.matcher(key).matches();
  }

  /**
   * The form of {@code get_json_object}. A document without the text of a key on the path has no
   * match.
   */
  String extraction(String enginePath, String key) {
    return "coalesce(invoke(lambda found: CASE WHEN NOT regexp_matches(found, '%s') THEN found END, CASE WHEN %s THEN try(json_extract_string($0, %s)) END), CASE WHEN contains($0, %s) OR contains($0, '\\') THEN $java END)"
        .formatted(RESPELLED, isRegular(), constant(enginePath), constant(key));
  }

  /** The form of {@code from_json}, or null if the schema needs Java. */
  @Nullable String parsing(StructType schema) {
    List<String> keys = new ArrayList<>();
    String structure = structure(schema, keys);
    if (structure == null || Set.copyOf(keys).size() < keys.size()) {
      return null;
    }
    Checked row = parsed("parts", schema);
    // One search for everything costs half of what separate ones do.
    String suspect =
        Stream.of(
                IRREGULAR.stream(),
                Stream.of(ESCAPED_ASCII),
                keys.stream()
                    .limit(MOST_KEYS_IN_A_PATTERN)
                    .map(key -> "\"%1$s\".*\"%1$s\"".formatted(key.replace(".", "[.]"))))
            .flatMap(Function.identity())
            .collect(Collectors.joining("|", "(?s)^.*(?:", ")"));
    String noOtherKeyTwice =
        keys.stream()
            .skip(MOST_KEYS_IN_A_PATTERN)
            .map(key -> " AND $0 NOT LIKE " + constant("%\"" + key + "\"%\"" + key + "\"%"))
            .collect(Collectors.joining());
    return SqlForms.orJava(
        "invoke(lambda parts: CASE WHEN %s THEN %s END, CASE WHEN regexp_matches($0, '%s') AND NOT regexp_matches($0, %s)%s THEN try(from_json($0, %s)) END)"
            .formatted(
                row.isRight,
                row.value,
                OPENING,
                constant(suspect),
                noOtherKeyTwice,
                constant(structure)));
  }

  /** The form of {@code to_json} that leaves out NULL fields, or null if the type needs Java. */
  @Nullable String printing(DataType type) {
    Checked text = printed("$0", type);
    return text == null ? null : SqlForms.unless("(" + text.isRight + ") IS FALSE", text.value);
  }

  private static String isRegular() {
    return IRREGULAR.stream()
        .map(pattern -> " AND NOT regexp_matches($0, '" + pattern + "')")
        .collect(Collectors.joining("", "regexp_matches($0, '" + OPENING + "')", ""));
  }

  /** Describes a type to the engine, which then gives each flat value as JSON text. */
  private static @Nullable String structure(DataType type, List<String> keys) {
    if (type instanceof ArrayType array) {
      String element = structure(array.elementType(), keys);
      return element == null ? null : "[" + element + "]";
    } else if (type instanceof StructType struct) {
      StringJoiner fields = new StringJoiner(",", "{", "}");
      for (StructField field : struct.fields()) {
        String value = structure(field.dataType(), keys);
        if (value == null || !field.name().matches("[\\w @.-]+")) {
          return null;
        }
        keys.add(field.name());
        fields.add("\"" + field.name() + "\":" + value);
      }
      return struct.fields().isEmpty()
              || struct.names().stream()
                      .map(name -> name.toLowerCase(Locale.ROOT))
                      .distinct()
                      .count()
                  < struct.fields().size()
          ? null
          : fields.toString();
    }
    return isSpelledAlike(type)
            || type == SimpleType.DOUBLE
            || (type instanceof DecimalType decimal && decimal.precision() <= EXACT_DIGITS)
        ? "\"JSON\""
        : null;
  }

  private Checked parsed(String part, DataType type) {
    if (type instanceof StructType) {
      List<DataType> types = type.children();
      List<Checked> fields =
          IntStream.range(0, types.size())
              .mapToObj(
                  i -> parsed("struct_extract_at(" + part + ", " + (i + 1) + ")", types.get(i)))
              .toList();
      // The engine gives a struct of NULLs for what is no object.
      String isObject =
          IntStream.rangeClosed(1, types.size())
              .mapToObj(i -> " OR struct_extract_at(" + part + ", " + i + ") IS NOT NULL")
              .collect(Collectors.joining("", "(" + part + " IS NULL", ") AND "));
      return new Checked(
          IntStream.range(0, fields.size())
              .mapToObj(i -> "f" + i + ": " + fields.get(i).value)
              .collect(
                  Collectors.joining(", ", "CASE WHEN " + part + " IS NOT NULL THEN {", "} END")),
          isObject + fields.stream().map(Checked::isRight).collect(Collectors.joining(" AND ")));
    } else if (type instanceof ArrayType array) {
      String item = "item" + variables++;
      Checked element = parsed(item, array.elementType());
      // The engine gives NULL for an element of another shape, where Spark drops the whole array.
      String isRight =
          (array.elementType().isNested() ? item + " IS NOT NULL AND " : "") + element.isRight;
      return new Checked(
          "list_transform(%s, lambda %s: %s)".formatted(part, item, element.value),
          "coalesce(len(list_filter(%s, lambda %s: NOT (%s))), 0) = 0"
              .formatted(part, item, isRight));
    }
    Checked flat = parsedFlat("CAST(" + part + " AS VARCHAR)", type);
    return new Checked(flat.value, "(" + part + " IS NULL OR (" + flat.isRight + ") IS TRUE)");
  }

  private static Checked parsedFlat(String text, DataType type) {
    if (type == SimpleType.STRING) {
      return new Checked(
          "CASE WHEN contains(%1$s, '\\') THEN json_extract_string(%1$s, '$') ELSE substring(%1$s, 2, length(%1$s) - 2) END"
              .formatted(text),
          "starts_with(" + text + ", '\"')");
    } else if (type == SimpleType.BOOLEAN) {
      return new Checked("(" + text + " = 'true')", text + " IN ('true', 'false')");
    }
    String number = "TRY_CAST(" + text + " AS " + type.sql() + ")";
    return new Checked(
        number,
        type instanceof DecimalType decimal
            ? "%s IS NOT NULL AND regexp_full_match(%s, '-?[0-9]+([.][0-9]{0,%s})?')"
                .formatted(number, text, decimal.scale())
            : type == SimpleType.DOUBLE
                ? "isfinite(" + number + ")"
                : "CAST(" + number + " AS VARCHAR) = " + text);
  }

  private @Nullable Checked printed(String value, DataType type) {
    if (type instanceof StructType struct) {
      StringJoiner members =
          new StringJoiner(
              ", ",
              "CASE WHEN " + value + " IS NOT NULL THEN '{' || concat_ws(',', ",
              ") || '}' END");
      StringJoiner areRight = new StringJoiner(" AND ");
      for (int i = 0; i < struct.fields().size(); i++) {
        StructField field = struct.fields().get(i);
        Checked member = printed("struct_extract(" + value + ", 'f" + i + "')", field.dataType());
        if (member == null || !isPlainKey(field.name())) {
          return null;
        }
        members.add(constant("\"" + field.name() + "\":") + " || " + member.value);
        areRight.add(member.isRight);
      }
      return struct.fields().isEmpty()
          ? null
          : new Checked(members.toString(), areRight.toString());
    }
    String text = "CAST(" + value + " AS VARCHAR)";
    if (type == SimpleType.STRING
        || (type instanceof ArrayType array && isSpelledAlike(array.elementType()))) {
      return new Checked("CAST(to_json(" + value + ") AS VARCHAR)", "true");
    } else if (type == SimpleType.DOUBLE) {
      return new Checked(
          text, "(%1$s = 0 OR (abs(%1$s) >= 1e-3 AND abs(%1$s) < 1e7))".formatted(value));
    }
    return isSpelledAlike(type)
            || (type instanceof DecimalType decimal
                && decimal.scale() <= MOST_PLAIN_SCALE
                && decimal.scale() < decimal.precision())
        ? new Checked(text, "true")
        : null;
  }

  private static boolean isSpelledAlike(DataType type) {
    return type.isIntegral() || type == SimpleType.BOOLEAN || type == SimpleType.STRING;
  }

  private String constant(String text) {
    operands.add(Literal.of(text));
    return "$" + (operands.size() - 1);
  }
}
