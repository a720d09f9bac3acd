package dev.tarn.function.string;

import static dev.tarn.api.SimpleType.BINARY;
import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.api.SimpleType.STRING;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.expression.Literal;
import dev.tarn.function.Call;
import dev.tarn.function.Coercion;
import dev.tarn.function.Declarations;
import dev.tarn.function.OperationBuilder;
import dev.tarn.function.Sizes;
import dev.tarn.function.SqlForms;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** Functions that join or repeat strings. */
public final class Concatenation {
  private Concatenation() {}

  public static void declare(Declarations functions) {
    functions.scalar(
        "concat([expr...])",
        "Joins strings, binary values or arrays. NULL if any is NULL.",
        Concatenation::concat);
    functions.scalar(
        "concat_ws(sep[, str...])",
        "Joins strings and arrays of strings with a separator, skipping NULLs.",
        Concatenation::concatWithSeparator);
    functions.scalar(
        "repeat(str, n)",
        "The string repeated n times.",
        call ->
            call.takes(STRING, INT)
                .returns(STRING)
                .sql(
                    SqlForms.unless(
                        "strlen($0) * $1 > " + Sizes.MOST_CHARACTERS_IN_SQL, "repeat($0, $1)"))
                .java(arguments -> repeat(arguments.asString(0), arguments.asInt(1))));
    functions.scalar(
        "space(n)",
        "A string of n spaces.",
        call -> call.invoke("repeat", Literal.of(" "), call.takes(INT).argument(0)));
    functions.scalar(
        "elt(n, input...)", "The nth of the inputs, counting from 1.", Concatenation::choose);
  }

  private static RexNode concat(Call call) {
    if (call.size() == 0) {
      return Literal.of("");
    }
    if (IntStream.range(0, call.size()).allMatch(index -> call.type(index) instanceof ArrayType)) {
      call.unify();
      return call.invoke("flatten", call.context().invoke("array", call.arguments()));
    }
    DataType type = stringsOrBytes(call, 0);
    return call.returns(type)
        .sql(OperationBuilder.placeholders(call.size(), " || "))
        .java(
            arguments -> {
              StringBuilder joined = new StringBuilder();
              for (int i = 0; i < arguments.size(); i++) {
                String part = Text.ofOperand(arguments.value(i));
                Sizes.checkedLength((long) joined.length() + part.length());
                joined.append(part);
              }
              return Text.toResult(joined.toString(), type);
            });
  }

  /** Converts the arguments from an index on to STRING, unless they are all BINARY. */
  static DataType stringsOrBytes(Call call, int from) {
    DataType type =
        IntStream.range(from, call.size()).allMatch(index -> call.type(index) == BINARY)
            ? BINARY
            : STRING;
    IntStream.range(from, call.size()).forEach(index -> call.coerce(index, type));
    return type;
  }

  private static RexNode concatWithSeparator(Call call) {
    call.coerce(0, STRING);
    List<String> parts = new ArrayList<>();
    for (int i = 1; i < call.size(); i++) {
      if (call.type(i) instanceof ArrayType array
          && Coercion.isImplicit(array.elementType(), STRING, call.ansi())) {
        call.cast(i, new ArrayType(STRING));
        parts.add("list_aggregate($" + i + ", 'string_agg', $0)");
      } else {
        call.coerce(i, STRING);
        parts.add("$" + i);
      }
    }
    // DuckDB's string_agg takes only a constant separator.
    boolean inSql = !parts.isEmpty() && SqlForms.known(call, 0).isPresent();
    return call.returns(STRING)
        .acceptingNull()
        .sql(inSql ? "concat_ws($0, " + String.join(", ", parts) + ")" : null)
        .java(
            arguments ->
                arguments.isNull(0)
                    ? null
                    : IntStream.range(1, arguments.size())
                        .mapToObj(arguments::get)
                        .flatMap(
                            part ->
                                part instanceof List<?> items ? items.stream() : Stream.of(part))
                        .filter(Objects::nonNull)
                        .map(String.class::cast)
                        .collect(Collectors.joining(arguments.asString(0))));
  }

  private static String repeat(String text, int times) {
    return Sizes.checkedLength((long) text.length() * times) == 0 ? "" : text.repeat(times);
  }

  private static RexNode choose(Call call) {
    if (call.size() < 2) {
      throw Condition.WRONG_NUM_ARGS.error("`elt` needs an index and at least one input.");
    }
    boolean ansi = call.ansi();
    return call.returns(stringsOrBytes(call.coerce(0, INT), 1))
        .acceptingNull()
        .java(
            arguments -> {
              if (arguments.isNull(0)) {
                return null;
              }
              int index = arguments.asInt(0);
              if (index >= 1 && index < arguments.size()) {
                return arguments.get(index);
              } else if (ansi) {
                throw Condition.INVALID_ARRAY_INDEX.error(
                    "`elt` has "
                        + (arguments.size() - 1)
                        + " input(s), so there is none at index "
                        + index
                        + ".");
              }
              return null;
            });
  }
}
