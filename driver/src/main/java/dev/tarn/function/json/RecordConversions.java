package dev.tarn.function.json;

import static dev.tarn.api.SimpleType.STRING;
import static dev.tarn.api.SimpleType.VOID;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.expression.Literal;
import dev.tarn.format.FormatContext;
import dev.tarn.format.csv.CsvStrings;
import dev.tarn.format.json.JsonStrings;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import dev.tarn.setting.Setting;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions between typed values and their JSON or CSV text, with the options of the formats. */
public final class RecordConversions {
  private RecordConversions() {}

  public static void declare(Declarations functions) {
    Stream.of(
            functions.scalar(
                "from_json(json, schema[, options])",
                "Reads JSON as a struct, an array or a map.",
                RecordConversions::fromJson),
            functions.scalar(
                "to_json(value[, options])",
                "Writes a struct, an array or a map as JSON.",
                RecordConversions::toJson),
            functions.scalar(
                "schema_of_json(json[, options])",
                "Returns the type of a constant JSON document, as DDL.",
                call ->
                    Literal.of(
                        JsonStrings.inferType(
                                RecordCalls.example(call), RecordCalls.options(call, 1))
                            .sql())),
            functions.scalar(
                "from_csv(csv, schema[, options])",
                "Reads a CSV record as a struct.",
                RecordConversions::fromCsv),
            functions.scalar(
                "to_csv(struct[, options])",
                "Writes a struct as a CSV record.",
                RecordConversions::toCsv),
            functions.scalar(
                "schema_of_csv(csv[, options])",
                "Returns the type of a constant CSV record, as DDL.",
                call ->
                    Literal.of(
                        CsvStrings.inferType(
                                RecordCalls.example(call), RecordCalls.options(call, 1))
                            .sql())))
        .forEach(function -> function.labelled(RecordCalls::label));
  }

  private static RexNode fromJson(Call call) {
    DataType type = RecordCalls.schema(call);
    FormatContext options = RecordCalls.options(call, 2);
    if ((!type.isNested() && type != SimpleType.VARIANT)
        || type.contains(JsonStrings::hasOtherKeys)) {
      throw Condition.DATATYPE_MISMATCH.error(
          "`from_json` cannot give "
              + type.sql()
              + ". Use a struct, an array or a map, and STRING for the keys of maps.");
    }
    Function<String, @Nullable Object> parser = JsonStrings.parser(type, options);
    String corruptColumn = options.settings().get(Setting.CORRUPT_RECORD_COLUMN);
    return RecordCalls.convert(
        RecordCalls.takesText(call, 1),
        type,
        options,
        text -> parser.apply((String) text),
        form ->
            type instanceof StructType row
                    && row.names().stream().noneMatch(corruptColumn::equalsIgnoreCase)
                ? form.parsing(row)
                : null);
  }

  private static RexNode toJson(Call call) {
    if (!call.type(0).isNested() && call.type(0) != VOID && call.type(0) != SimpleType.VARIANT) {
      throw call.mismatch(0, "a struct, an array or a map");
    }
    FormatContext options = RecordCalls.options(call, 1);
    return RecordCalls.convert(
        call,
        STRING,
        options,
        JsonStrings.printer(call.type(0), options)::apply,
        form ->
            options.settings().isOn(Setting.JSON_IGNORE_NULL_FIELDS)
                ? form.printing(call.type(0))
                : null);
  }

  private static RexNode fromCsv(Call call) {
    if (!(RecordCalls.schema(call) instanceof StructType type)) {
      throw Condition.INVALID_SCHEMA.error(
          "The schema of `from_csv` must list fields, as in 'a INT, b STRING'.");
    }
    for (StructField field : type.fields()) {
      if (field.dataType().isNested() || field.dataType() == SimpleType.VARIANT) {
        throw Condition.UNSUPPORTED_DATATYPE.error(
            "`from_csv` cannot read the field %s as %s. Read it as a STRING."
                .formatted(Quoting.name(field.name()), field.dataType().sql()));
      }
    }
    FormatContext options = RecordCalls.options(call, 2);
    Function<String, List<@Nullable Object>> parser = CsvStrings.parser(type, options);
    return RecordCalls.convert(
        RecordCalls.takesText(call, 1), type, options, text -> parser.apply((String) text));
  }

  private static RexNode toCsv(Call call) {
    if (call.type(0) == VOID) {
      return new Literal(STRING, null);
    }
    if (!(call.type(0) instanceof StructType type)) {
      throw call.mismatch(0, "a struct");
    } else if (type.contains(SimpleType.VARIANT::equals)) {
      throw call.mismatch(0, "free of variants");
    }
    FormatContext options = RecordCalls.options(call, 1);
    return RecordCalls.convert(call, STRING, options, CsvStrings.printer(type, options)::apply);
  }
}
