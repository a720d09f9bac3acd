package dev.tarn.function.collection;

import static dev.tarn.api.SimpleType.BIGINT;
import static dev.tarn.api.SimpleType.BINARY;
import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.api.SimpleType.STRING;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import dev.tarn.function.OperationBuilder;
import dev.tarn.function.Sizes;
import dev.tarn.function.SqlForms;
import dev.tarn.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions that build an array of values, or of the parts of other arrays. */
public final class ArrayBuilding {
  private ArrayBuilding() {}

  public static void declare(Declarations functions) {
    functions.scalar(
        "array([expr...])",
        "An array of the values.",
        call ->
            call.returns(new ArrayType(call.unify()))
                .acceptingNull()
                .sql("CAST([" + OperationBuilder.placeholders(call.size(), ", ") + "] AS $type)")
                .java(arguments -> Elements.list(arguments.size(), arguments::get)));
    functions.scalar(
        "array_repeat(element, count)",
        "An array that holds a value this many times.",
        call ->
            call.coerce(1, INT)
                .returns(new ArrayType(call.type(0)))
                .acceptingNull()
                .sql(repeatTemplate(call.type(0)))
                .java(
                    arguments ->
                        arguments.isNull(1)
                            ? null
                            : repeated(arguments.get(0), Sizes.checkedCount(arguments.asInt(1)))));
    functions.scalar(
        "array_append(array, element)",
        "The array with a value added at its end.",
        call -> add(call, "$0 || [$1]", -1));
    functions.scalar(
        "array_prepend(array, element)",
        "The array with a value added at its start.",
        call -> add(call, "[$1] || $0", 1));
    functions.scalar(
        "array_insert(array, pos, element)",
        "The array with a value inserted at a position, and NULLs added to reach it.",
        ArrayBuilding::insert);
    functions.scalar(
        "array_compact(array)",
        "The array without its NULLs.",
        call ->
            call.returns(call.array(0))
                .sql("list_filter($0, lambda e: e IS NOT NULL)")
                .java(arguments -> arguments.asList(0).stream().filter(Objects::nonNull).toList()));
    functions.scalar(
        "slice(array, start, length)",
        "The part that starts at a position. A negative position counts from the end.",
        call ->
            call.coerce(1, INT)
                .coerce(2, INT)
                .returns(call.array(0))
                .sql(
                    SqlForms.isAtLeast(call, 1, 1) && SqlForms.isAtLeast(call, 2, 0)
                        ? "list_slice($0, $1, CAST($1 AS BIGINT) + $2 - 1)"
                        : null)
                .java(
                    arguments ->
                        slice(arguments.asList(0), arguments.asInt(1), arguments.asInt(2))));
    functions.scalar(
        "flatten(arrays)",
        "The elements of an array of arrays. NULL if one of them is NULL.",
        ArrayBuilding::flatten);
    functions.scalar(
        "arrays_zip([array...])",
        "An array of structs, the nth of which holds the nth element of each array.",
        ArrayBuilding::zip);
  }

  /** The length of its text stands for the size of an element that can be large. */
  private static String repeatTemplate(DataType element) {
    String tooLarge = "$1 > " + Sizes.MOST_ELEMENTS_IN_SQL;
    if (element.contains(
        part ->
            part == STRING
                || part == BINARY
                || part instanceof ArrayType
                || part instanceof MapType)) {
      tooLarge += " OR strlen(CAST($0 AS VARCHAR)) * $1 > " + Sizes.MOST_CHARACTERS_IN_SQL;
    }
    return SqlForms.unless(tooLarge, "repeat([$0], $1)");
  }

  private static List<@Nullable Object> repeated(@Nullable Object element, int count) {
    new Sizes().add(element, count);
    return Collections.nCopies(count, element);
  }

  private static RexNode add(Call call, String template, int position) {
    return call.returns(new ArrayType(Elements.unifyWithValue(call, 1)))
        .acceptingNull()
        .sql(template)
        .java(
            arguments ->
                arguments.isNull(0)
                    ? null
                    : inserted(arguments.asList(0), position, arguments.get(1)));
  }

  private static RexNode insert(Call call) {
    if (!call.type(1).isIntegral() || call.type(1) == BIGINT) {
      throw call.mismatch(1, "INT");
    }
    return call.returns(new ArrayType(Elements.unifyWithValue(call, 2)))
        .acceptingNull()
        .java(
            arguments ->
                arguments.isNull(0) || arguments.isNull(1)
                    ? null
                    : inserted(arguments.asList(0), arguments.asInt(1), arguments.get(2)));
  }

  private static List<@Nullable Object> inserted(
      List<@Nullable Object> elements, int position, @Nullable Object value) {
    if (position == 0) {
      throw Extraction.indexOfZero();
    }
    int missing = Sizes.checkedCount(Math.abs((long) position) - 1 - elements.size());
    List<@Nullable Object> result = new ArrayList<>(elements);
    result.addAll(position > 0 ? result.size() : 0, Collections.nCopies(missing, null));
    result.add(position > 0 ? position - 1 : result.size() + position + 1, value);
    return result;
  }

  private static List<?> slice(List<?> elements, int start, int length) {
    if (start == 0 || length < 0) {
      throw Condition.INVALID_PARAMETER_VALUE.error(
          "`slice` cannot take "
              + length
              + " element(s) from position "
              + start
              + ". Positions start at 1, and a length cannot be negative.");
    }
    int from = start > 0 ? start - 1 : elements.size() + start;
    return from < 0 || from >= elements.size()
        ? List.of()
        : elements.subList(from, from + Math.min(length, elements.size() - from));
  }

  private static RexNode flatten(Call call) {
    if (!(call.type(0) instanceof ArrayType array
        && array.elementType() instanceof ArrayType inner)) {
      throw call.mismatch(0, "an array of arrays");
    }
    return call.returns(inner)
        .sql("CASE WHEN list_count($0) = len($0) THEN flatten($0) END")
        .java(
            arguments -> {
              List<@Nullable Object> elements = new ArrayList<>();
              for (Object part : arguments.asList(0)) {
                if (part == null) {
                  return null;
                }
                Sizes.checkedCount((long) elements.size() + Values.list(part).size());
                elements.addAll(Values.list(part));
              }
              return elements;
            });
  }

  private static RexNode zip(Call call) {
    List<StructField> fields = new ArrayList<>();
    for (int i = 0; i < call.size(); i++) {
      fields.add(
          new StructField(
              call.argumentName(i).orElse(Integer.toString(i)), call.array(i).elementType()));
    }
    String zipped =
        "CAST(list_zip(" + OperationBuilder.placeholders(call.size(), ", ") + ") AS $type)";
    return call.returns(new ArrayType(new StructType(fields)))
        .sql(fields.isEmpty() ? null : SqlForms.strict(call, zipped))
        .java(
            arguments -> {
              int longest =
                  IntStream.range(0, arguments.size())
                      .map(index -> arguments.asList(index).size())
                      .max()
                      .orElse(0);
              return Elements.list(
                  longest,
                  row ->
                      Elements.list(
                          arguments.size(),
                          field -> Elements.getOrNull(arguments.asList(field), row)));
            });
  }
}
