package dev.tarn.function.string;

import static dev.tarn.api.SimpleType.BINARY;
import static dev.tarn.api.SimpleType.INTERVAL;
import static dev.tarn.api.SimpleType.STRING;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import dev.tarn.function.SqlForms;
import java.util.IllegalFormatException;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/** The function {@code format_string}, which follows Java's {@link java.util.Formatter}. */
public final class Formatting {
  private Formatting() {}

  public static void declare(Declarations functions) {
    functions
        .scalar(
            "format_string(format[, value...])",
            "The values written by a printf format. A date or timestamp is written as a number.",
            Formatting::format)
        .alias("printf");
  }

  private static RexNode format(Call call) {
    if (SqlForms.known(call.coerce(0, STRING), 0)
        .filter(format -> ((String) format).contains("%0$"))
        .isPresent()) {
      throw Condition.INVALID_PARAMETER_VALUE.error(
          "The arguments of a format are numbered from 1, so %0$ names none.");
    }
    for (int i = 1; i < call.size(); i++) {
      if (call.type(i).isNested() || call.type(i) == BINARY || call.type(i) == INTERVAL) {
        throw Condition.NOT_SUPPORTED.error(
            Quoting.name(call.name())
                + " cannot write a value of type "
                + call.type(i).sql()
                + ". Cast it to STRING.");
      }
    }
    return call.returns(STRING)
        .acceptingNull()
        .java(
            arguments -> {
              if (arguments.isNull(0)) {
                return null;
              }
              try {
                String text =
                    String.format(
                        Locale.US,
                        arguments.asString(0),
                        IntStream.range(1, arguments.size()).mapToObj(arguments::get).toArray());
                return Text.withoutHalfCharacters(text);
              } catch (IllegalFormatException invalid) {
                throw Condition.INVALID_PARAMETER_VALUE.error(
                    "The format "
                        + Quoting.string(arguments.asString(0))
                        + " is malformed, or does not fit the number and types of its values.");
              }
            });
  }
}
