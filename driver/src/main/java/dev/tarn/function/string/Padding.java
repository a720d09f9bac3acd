package dev.tarn.function.string;

import static dev.tarn.api.SimpleType.BINARY;
import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.api.SimpleType.STRING;

import dev.tarn.api.DataType;
import dev.tarn.expression.Literal;
import dev.tarn.function.Call;
import dev.tarn.function.Declaration;
import dev.tarn.function.Declarations;
import dev.tarn.function.OperationBuilder;
import dev.tarn.function.Sizes;
import dev.tarn.function.SqlForms;
import dev.tarn.spi.Checkpoint;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions that add or remove characters at the ends of a string. */
public final class Padding {
  private enum Side {
    BOTH("trim"),
    LEADING("ltrim"),
    TRAILING("rtrim");

    private final String function;

    Side(String function) {
      this.function = function;
    }
  }

  private Padding() {}

  public static void declare(Declarations functions) {
    functions
        .scalar(
            "lpad(str, len[, pad])",
            "The string padded on the left to a length, or cut to it.",
            call -> pad(call, Side.LEADING))
        .labelledWithDefault(2, " ")
        .labelledByType(Padding::binaryLabel);
    functions
        .scalar(
            "rpad(str, len[, pad])",
            "The string padded on the right to a length, or cut to it.",
            call -> pad(call, Side.TRAILING))
        .labelledWithDefault(2, " ")
        .labelledByType(Padding::binaryLabel);
    declareTrim(functions, Side.BOTH, "both ends");
    declareTrim(functions, Side.LEADING, "its start");
    declareTrim(functions, Side.TRAILING, "its end");
    functions.scalar(
        "btrim(str[, trimStr])",
        "The string without spaces, or the given characters, at both ends.",
        call ->
            trim(
                call.takes(STRING).argument(0),
                call.size() > 1 ? call.argument(1) : Literal.of(" "),
                Side.BOTH));
  }

  private static void declareTrim(Declarations functions, Side side, String where) {
    functions
        .scalar(
            side.function + "([trimStr, ]str)",
            "The string without spaces, or the given characters, at " + where + ".",
            call ->
                trim(
                    call.takes(STRING).argument(call.size() - 1),
                    call.size() > 1 ? call.argument(0) : Literal.of(" "),
                    side))
        .labelled(
            (name, arguments) ->
                arguments.size() == 1
                    ? Declaration.callLabel(name, arguments)
                    : "TRIM(" + side + " " + String.join(" FROM ", arguments) + ")");
  }

  private static RexNode trim(RexNode text, RexNode characters, Side side) {
    return new OperationBuilder(side.function, STRING, List.of(text, characters))
        .sql(side.function + "($0, $1)")
        .java(arguments -> trimmed(arguments.asString(0), arguments.asString(1), side));
  }

  private static String trimmed(String text, String characters, Side side) {
    int start = 0;
    int end = text.length();
    while (side != Side.TRAILING
        && start < end
        && characters.indexOf(text.codePointAt(start)) >= 0) {
      Checkpoint.pass();
      start = text.offsetByCodePoints(start, 1);
    }
    while (side != Side.LEADING
        && start < end
        && characters.indexOf(text.codePointBefore(end)) >= 0) {
      Checkpoint.pass();
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(start, end);
  }

  private static RexNode pad(Call call, Side side) {
    DataType type =
        call.type(0) == BINARY && (call.size() == 2 || call.type(2) == BINARY) ? BINARY : STRING;
    call.takes(type, INT, type);
    RexNode filler =
        call.size() > 2 ? call.argument(2) : new Literal(type, type == BINARY ? new byte[1] : " ");
    String template =
        SqlForms.unless(
            "$2 = '' OR $1 > " + Sizes.MOST_CHARACTERS_IN_SQL, call.name() + "($0, $1, $2)");
    return new OperationBuilder(
            call.name(), type, List.of(call.argument(0), call.argument(1), filler))
        .sql(type == STRING ? template : null)
        .java(
            arguments ->
                Text.toResult(
                    padded(
                        Text.ofOperand(arguments.value(0)),
                        arguments.asInt(1),
                        Text.ofOperand(arguments.value(2)),
                        side),
                    type));
  }

  private static String padded(String text, int length, String filler, Side side) {
    long missing = (long) length - Text.length(text);
    if (missing <= 0 || filler.isEmpty()) {
      return Text.between(text, 0, length);
    }
    String padding =
        Text.between(
            filler.repeat(Sizes.checkedLength(missing) / Text.length(filler) + 1), 0, missing);
    return side == Side.LEADING ? padding + text : text + padding;
  }

  private static @Nullable String binaryLabel(
      String name, List<String> arguments, List<DataType> types) {
    return types.size() == 2 && types.get(0) == BINARY
        ? Declaration.callLabel(name, List.of(arguments.get(0), arguments.get(1), "X'00'"))
        : null;
  }
}
