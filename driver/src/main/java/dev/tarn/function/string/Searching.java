package dev.tarn.function.string;

import static dev.tarn.api.SimpleType.BOOLEAN;
import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.api.SimpleType.STRING;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import dev.tarn.function.SqlForms;
import dev.tarn.spi.Checkpoint;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.apache.calcite.rex.RexNode;

/** Functions that look for one string in another. */
public final class Searching {
  private Searching() {}

  public static void declare(Declarations functions) {
    functions.scalar(
        "contains(left, right)",
        "Whether the second string or binary value occurs in the first.",
        call -> test(call, "contains", (text, sought) -> Text.indexOf(text, sought, 0) >= 0));
    functions.scalar(
        "startswith(left, right)",
        "Whether the first string or binary value starts with the second.",
        call -> test(call, "starts_with", String::startsWith));
    functions.scalar(
        "endswith(left, right)",
        "Whether the first string or binary value ends with the second.",
        call -> test(call, "ends_with", String::endsWith));
    functions
        .scalar(
            "instr(str, substr[, start[, occurrence]])",
            "The position of a substring, or 0. A negative start searches backward.",
            Searching::instr)
        .labelledWithDefault(3, "1");
    functions
        .scalar(
            "locate(substr, str, pos = 1)",
            "The position of a substring at or after a position, or 0.",
            Searching::locate)
        .alias("position");
    functions.scalar(
        "find_in_set(str, str_array)",
        "The position of a string in a list separated by commas, or 0.",
        call ->
            call.takes(STRING)
                .returns(INT)
                .sql(SqlForms.strict(call, "coalesce(list_position(string_split($1, ','), $0), 0)"))
                .java(
                    arguments ->
                        List.of(arguments.asString(1).split(",", -1)).indexOf(arguments.asString(0))
                            + 1));
  }

  /**
   * Returns the offset of an occurrence, or -1. A negative count searches backward. Occurrences may
   * overlap.
   */
  static int nthOccurrence(String text, String sought, int from, int count) {
    int step = Integer.signum(count);
    int offset = from - step;
    for (int left = count; left != 0; left -= step) {
      Checkpoint.pass();
      offset =
          step > 0
              ? Text.indexOf(text, sought, offset + 1)
              : Text.lastIndexOf(text, sought, offset - 1);
      if (offset < 0) {
        break;
      }
    }
    return offset;
  }

  private static RexNode test(Call call, String function, BiPredicate<String, String> test) {
    DataType type = Concatenation.stringsOrBytes(call, 0);
    return call.returns(BOOLEAN)
        .sql(type == STRING ? function + "($0, $1)" : null)
        .java(
            arguments ->
                test.test(Text.ofOperand(arguments.value(0)), Text.ofOperand(arguments.value(1))));
  }

  private static RexNode instr(Call call) {
    return call.takes(STRING, STRING, INT)
        .returns(INT)
        .sql(call.size() == 2 ? "CAST(instr($0, $1) AS INTEGER)" : null)
        .java(
            arguments -> {
              int occurrence = arguments.size() > 3 ? arguments.asInt(3) : 1;
              if (occurrence < 1) {
                throw Condition.INVALID_PARAMETER_VALUE.error(
                    "The occurrence in `instr` must be positive, but it is " + occurrence + ".");
              }
              return position(
                  arguments.asString(0),
                  arguments.asString(1),
                  arguments.size() > 2 ? arguments.asInt(2) : 1,
                  occurrence);
            });
  }

  private static RexNode locate(Call call) {
    boolean fromStart = SqlForms.known(call.takes(STRING, STRING, INT), 2).equals(Optional.of(1));
    return call.returns(INT)
        .acceptingNull()
        .sql(fromStart ? "CAST(instr($1, $0) AS INTEGER)" : null)
        .java(
            arguments -> {
              if (arguments.isNull(2)) {
                return 0;
              } else if (arguments.isNull(0) || arguments.isNull(1)) {
                return null;
              }
              return arguments.asInt(2) < 1
                  ? 0
                  : position(arguments.asString(1), arguments.asString(0), arguments.asInt(2), 1);
            });
  }

  /** Spark finds the empty string at position 1, wherever the search starts. */
  private static int position(String text, String sought, int start, int occurrence) {
    if (sought.isEmpty()) {
      return 1;
    }
    int length = Text.length(text);
    int first = start > 0 ? start - 1 : length + start;
    if (start == 0 || first < 0 || first >= length) {
      return 0;
    }
    int offset =
        nthOccurrence(
            text, sought, text.offsetByCodePoints(0, first), Integer.signum(start) * occurrence);
    return offset < 0 ? 0 : text.codePointCount(0, offset) + 1;
  }
}
