package dev.tarn.function.json;

import static dev.tarn.api.SimpleType.INTERVAL;
import static dev.tarn.api.SimpleType.STRING;
import static dev.tarn.api.SimpleType.VOID;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.IntervalType;
import dev.tarn.api.MapType;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructType;
import dev.tarn.api.TarnException;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import dev.tarn.expression.Operation;
import dev.tarn.format.json.JsonStrings;
import dev.tarn.format.lines.BadRecords;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import dev.tarn.function.LastResult;
import dev.tarn.function.OperationBuilder;
import dev.tarn.value.CastMode;
import dev.tarn.value.Conversions;
import dev.tarn.value.MapValue;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Takes typed values out of parsed JSON. Tarn has no VARIANT type, so a parsed document lives only
 * between {@code parse_json} and the {@code variant_get} around it.
 */
public final class VariantFunctions {
  private static final String LENIENT = "try_";

  private VariantFunctions() {}

  public static void declare(Declarations functions) {
    functions.scalar(
        "parse_json(json)",
        "Parses JSON, directly inside variant_get or try_variant_get.",
        VariantFunctions::parse);
    functions.scalar(
        "try_parse_json(json)",
        "As parse_json, but gives NULL for malformed JSON.",
        VariantFunctions::parse);
    Stream.of(
            functions.scalar(
                "variant_get(variant, path, type)",
                "Returns the part of parsed JSON at a path, cast to a type.",
                VariantFunctions::get),
            functions.scalar(
                "try_variant_get(variant, path, type)",
                "As variant_get, but gives NULL for a value that cannot be cast.",
                VariantFunctions::get))
        .forEach(
            function ->
                function.labelled(
                    (name, arguments) ->
                        name + "(" + arguments.get(0) + ", " + arguments.get(1) + ")"));
  }

  /** Returns whether a function gives a VARIANT, which only some others may take. */
  public static boolean makesVariant(String function) {
    return function.equals("parse_json") || function.equals("try_parse_json");
  }

  public static boolean takesVariant(String function) {
    return function.equals("typeof") || function.endsWith("variant_get");
  }

  public static boolean isVariant(RexNode value) {
    return value instanceof Operation parsed && makesVariant(parsed.name());
  }

  public static TarnException misplaced(String function) {
    return Condition.NOT_SUPPORTED.error(
        "Tarn has no VARIANT values. Use "
            + Quoting.name(function)
            + " directly inside variant_get, or keep the JSON as a STRING.");
  }

  private static RexNode parse(Call call) {
    return RecordCalls.takesText(call, 1)
        .returns(STRING)
        .acceptingNull()
        .java(
            arguments -> {
              throw misplaced(call.name());
            });
  }

  private static RexNode get(Call call) {
    if (!(call.argument(0) instanceof Operation parsed && isVariant(parsed))) {
      throw call.mismatch(0, "a call of parse_json or try_parse_json");
    }
    call.coerce(1, STRING);
    DataType type =
        call.constant(2) instanceof String ddl ? call.context().types().apply(ddl).erased() : VOID;
    if (type.contains(
        part ->
            part == VOID
                || part == INTERVAL
                || part instanceof IntervalType
                || JsonStrings.hasOtherKeys(part))) {
      throw Condition.DATATYPE_MISMATCH.error(
          Quoting.name(call.name())
              + " cannot give "
              + type.sql()
              + ". Name a type that JSON can hold, such as 'int'.");
    }
    boolean lenientParse = parsed.name().startsWith(LENIENT);
    Caster caster = new Caster(call.name().startsWith(LENIENT), call.zone());
    LastResult<String, UnaryOperator<Variant>> paths = new LastResult<>(Variant::path);
    List<RexNode> operands =
        List.of(Expressions.operands(parsed).get(0), call.argument(1), Literal.of(parsed.name()));
    return new OperationBuilder(call.name(), type, operands)
        .java(
            arguments ->
                caster.cast(
                    paths
                        .apply(arguments.asString(1))
                        .apply(document(arguments.asString(0), lenientParse)),
                    type));
  }

  private static Variant document(String text, boolean lenient) {
    try {
      return Variant.parse(text);
    } catch (TarnException malformed) {
      if (lenient) {
        return Variant.NULL;
      }
      throw malformed;
    }
  }

  /** Casts parsed values. If it is lenient, only the part that does not fit becomes NULL. */
  private record Caster(boolean lenient, ZoneId zone) {
    @Nullable Object cast(Variant variant, DataType type) {
      if (variant.equals(Variant.NULL)) {
        return null;
      }
      Object value = convert(variant, type);
      if (value == null && !lenient) {
        throw Condition.INVALID_VARIANT_CAST.error(
            "The JSON value %s cannot be cast to %s. Name another type, or use try_variant_get."
                .formatted(BadRecords.excerpt(variant.json()), type.sql()));
      }
      return value;
    }

    private @Nullable Object convert(Variant variant, DataType type) {
      if (variant instanceof Variant.Scalar scalar) {
        return Conversions.canCast(scalar.type(), type, CastMode.TRY)
            ? Conversions.converter(scalar.type(), type, CastMode.TRY, zone).apply(scalar.value())
            : null;
      } else if (variant instanceof Variant.Items array && type instanceof ArrayType arrayType) {
        return castAll(array.items(), arrayType.elementType());
      } else if (variant instanceof Variant.Fields object && type instanceof MapType map) {
        return new MapValue(
            List.copyOf(object.fields().keySet()),
            castAll(object.fields().values(), map.valueType()));
      } else if (variant instanceof Variant.Fields object && type instanceof StructType struct) {
        return struct.fields().stream()
            .<@Nullable Object>map(
                field ->
                    cast(
                        object.fields().getOrDefault(field.name(), Variant.NULL), field.dataType()))
            .toList();
      }
      return type == STRING ? variant.json() : null;
    }

    private List<@Nullable Object> castAll(Collection<Variant> variants, DataType type) {
      return variants.stream().<@Nullable Object>map(variant -> cast(variant, type)).toList();
    }
  }
}
