package dev.tarn.function.variant;

import static dev.tarn.api.SimpleType.BOOLEAN;
import static dev.tarn.api.SimpleType.STRING;
import static dev.tarn.api.SimpleType.VARIANT;
import static dev.tarn.api.SimpleType.VOID;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.api.TarnException;
import dev.tarn.format.json.JsonVariants;
import dev.tarn.function.Argument;
import dev.tarn.function.Attempts;
import dev.tarn.function.Call;
import dev.tarn.function.Declaration;
import dev.tarn.function.Declarations;
import dev.tarn.function.LastResult;
import dev.tarn.function.OperationBuilder;
import dev.tarn.value.Variant;
import dev.tarn.value.VariantCast;
import dev.tarn.value.VariantDecoder;
import dev.tarn.value.VariantEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions that make variants, describe them and take them apart. */
public final class VariantFunctions {
  private static final ArrayType ROWS =
      new ArrayType(
          StructType.of(
              new StructField("pos", SimpleType.INT),
              new StructField("key", STRING),
              new StructField("value", VARIANT)));

  private VariantFunctions() {}

  public static void declare(Declarations functions) {
    functions.scalar("parse_json(json)", "Parses JSON into a variant.", VariantFunctions::parse);
    functions.scalar(
        "try_parse_json(json)",
        "As parse_json, but gives NULL for malformed JSON.",
        call -> Attempts.orNull(parse(call)));
    functions.scalar(
        "to_variant_object(expr)",
        "Makes a variant of an array, a struct, or a map with string keys.",
        VariantFunctions::ofNested);
    Stream.of(
            functions.scalar(
                "variant_get(variant, path[, type])",
                "The part at a path, cast to a type. `v:a.b[0]` is short for it.",
                call -> get(call, false)),
            functions.scalar(
                "try_variant_get(variant, path[, type])",
                "As variant_get, but gives NULL for a value that cannot be cast.",
                call -> get(call, true)))
        .forEach(
            function ->
                function.labelled(
                    (name, arguments) -> Declaration.callLabel(name, arguments.subList(0, 2))));
    functions.scalar(
        "is_variant_null(variant)",
        "Whether a variant is JSON's null.",
        call ->
            call.takes(VARIANT)
                .returns(BOOLEAN)
                .acceptingNull()
                .sql("coalesce(struct_extract_at($0, 1) = '\\x00'::BLOB, false)")
                .java(arguments -> Variant.Scalar.NULL.equals(arguments.get(0))));
    functions.scalar(
        "is_valid_variant(variant)",
        "Whether a variant's bytes are well formed.",
        VariantFunctions::isValid);
    functions.scalar(
        "schema_of_variant(variant)",
        "The type of what a variant holds.",
        call ->
            call.takes(VARIANT)
                .returns(STRING)
                .java(
                    arguments ->
                        VariantSchemas.text(VariantSchemas.of((Variant) arguments.value(0)))));
    functions.declare(
        Declaration.Role.AGGREGATE,
        "schema_of_variant_agg(variant)",
        "The type that describes all the variants.",
        VariantFunctions::mergedSchema);
    functions
        .declare(
            Declaration.Role.GENERATOR,
            "variant_explode(input)",
            "In FROM, a row for each element or field of a variant.",
            VariantFunctions::explode)
        .withNamedArguments();
    functions
        .declare(
            Declaration.Role.OUTER_GENERATOR,
            "variant_explode_outer(input)",
            "Like variant_explode, with a row of NULLs in place of no rows.",
            VariantFunctions::explode)
        .withNamedArguments();
  }

  private static RexNode parse(Call call) {
    if (call.type(0) != STRING && call.type(0) != VOID) {
      throw call.mismatch(0, STRING.sql());
    }
    return call.takes(STRING)
        .returns(VARIANT)
        .java(arguments -> JsonVariants.parse(arguments.asString(0)));
  }

  private static RexNode ofNested(Call call) {
    DataType type = call.type(0);
    if (!type.isNested() || !VariantCast.holds(type)) {
      throw call.mismatch(0, "an array, a struct or a map whose parts a variant can hold");
    }
    return call.returns(VARIANT).java(arguments -> VariantCast.wrap(arguments.value(0), type));
  }

  private static RexNode get(Call call, boolean lenient) {
    call.coerce(0, VARIANT).coerce(1, STRING);
    DataType type =
        call.size() == 2
            ? VARIANT
            : call.constant(2) instanceof String ddl
                ? call.context().types().apply(ddl).erased()
                : VOID;
    if (!VariantCast.holds(type)) {
      throw Condition.DATATYPE_MISMATCH.error(
          Quoting.name(call.name())
              + " cannot give "
              + type.sql()
              + ". Name a type that a variant can hold, such as 'int'.");
    }
    VariantCast cast = new VariantCast(lenient, call.zone());
    LastResult<String, VariantPath> paths =
        new LastResult<>(text -> VariantPath.parse(text, Condition.INVALID_VARIANT_GET_PATH));
    return new OperationBuilder(call.name(), type, call.arguments().subList(0, 2))
        .java(
            arguments -> {
              Variant part = paths.apply(arguments.asString(1)).find((Variant) arguments.value(0));
              return part == null ? null : cast.unwrap(part, type);
            });
  }

  /** It takes the bytes, since a value that is damaged fails as it reaches Java. */
  private static RexNode isValid(Call call) {
    RexNode parts =
        new OperationBuilder("variant_bytes", VariantEncoder.PARTS, call.takes(VARIANT).arguments())
            .sql("$0")
            .java(arguments -> VariantEncoder.encode((Variant) arguments.value(0)));
    return new OperationBuilder(call.name(), BOOLEAN, List.of(parts))
        .java(
            arguments -> {
              List<byte[]> bytes = arguments.asList(0).stream().map(byte[].class::cast).toList();
              try {
                VariantDecoder.decode(bytes.get(0), bytes.get(1));
                return true;
              } catch (TarnException malformed) {
                return false;
              }
            });
  }

  private static RexNode mergedSchema(Call call) {
    RexNode all =
        call.context()
            .resolve(
                "collect_list",
                List.of(new Argument.Value(call.takes(VARIANT).argument(0), null)),
                call.modifiers());
    return new OperationBuilder(call.name(), STRING, List.of(all))
        .java(
            arguments ->
                VariantSchemas.text(
                    VariantSchemas.ofAll(
                        arguments.asList(0).stream().map(Variant.class::cast).toList())));
  }

  private static RexNode explode(Call call) {
    return call.takes(VARIANT)
        .returns(ROWS)
        .java(
            arguments -> {
              List<List<@Nullable Object>> rows = new ArrayList<>();
              if (arguments.value(0) instanceof Variant.Items array) {
                array.items().forEach(item -> rows.add(Arrays.asList(rows.size(), null, item)));
              } else if (arguments.value(0) instanceof Variant.Fields object) {
                object
                    .fields()
                    .forEach((key, item) -> rows.add(Arrays.asList(rows.size(), key, item)));
              }
              return rows;
            });
  }
}
