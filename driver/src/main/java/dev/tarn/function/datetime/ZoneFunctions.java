package dev.tarn.function.datetime;

import static dev.tarn.api.SimpleType.STRING;
import static dev.tarn.api.SimpleType.TIMESTAMP;
import static dev.tarn.api.SimpleType.TIMESTAMP_NTZ;

import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import dev.tarn.expression.SparkType;
import dev.tarn.function.Declarations;
import dev.tarn.function.LastResult;
import dev.tarn.function.OperationBuilder;
import dev.tarn.function.SqlForms;
import dev.tarn.value.DateTimes;
import java.time.ZoneId;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;

/** Functions that show a time on the clocks of another zone. */
public final class ZoneFunctions {
  private static final Literal UTC = Literal.of("UTC");

  private ZoneFunctions() {}

  public static void declare(Declarations functions) {
    functions.scalar(
        "from_utc_timestamp(timestamp, timezone)",
        "Moves a timestamp so that UTC shows what the zone's clocks showed.",
        call -> convert(UTC, call.takes(TIMESTAMP, STRING).argument(1), call.argument(0)));
    functions.scalar(
        "to_utc_timestamp(timestamp, timezone)",
        "Moves a timestamp so that the zone's clocks show what UTC showed.",
        call -> convert(call.takes(TIMESTAMP, STRING).argument(1), UTC, call.argument(0)));
    functions
        .scalar(
            "convert_timezone([sourceTz, ]targetTz, sourceTs)",
            "Converts a local time from one zone, by default the connection's, to another.",
            call ->
                call.size() == 2
                    ? call.invoke(
                        call.name(),
                        call.invoke("current_timezone"),
                        call.argument(0),
                        call.argument(1))
                    : convert(
                        call.takes(STRING, STRING, TIMESTAMP_NTZ).argument(0),
                        call.argument(1),
                        call.argument(2)))
        .labelled(
            (name, arguments) ->
                name
                    + (arguments.size() == 2 ? "(current_timezone(), " : "(")
                    + String.join(", ", arguments)
                    + ")");
  }

  private static RexNode convert(RexNode sourceZone, RexNode targetZone, RexNode timestamp) {
    OptionalLong source = constantOffset(sourceZone);
    OptionalLong target = constantOffset(targetZone);
    Function<String, ZoneId> sources = new LastResult<>(DateTimes::zone);
    Function<String, ZoneId> targets = new LastResult<>(DateTimes::zone);
    return new OperationBuilder(
            "convert_timezone",
            SparkType.typeOf(timestamp),
            List.of(sourceZone, targetZone, timestamp))
        .sql(
            source.isPresent() && target.isPresent()
                ? SqlForms.shift("$2", target.getAsLong() - source.getAsLong())
                : null)
        .java(
            Overflows.ofDatetime(
                arguments ->
                    DateTimes.toMicros(
                        DateTimes.toLocalDateTime(arguments.asLong(2))
                            .atZone(sources.apply(arguments.asString(0)))
                            .withZoneSameInstant(targets.apply(arguments.asString(1)))
                            .toLocalDateTime())));
  }

  private static OptionalLong constantOffset(RexNode zone) {
    return Expressions.fold(zone) instanceof Literal literal
            && literal.value() instanceof String name
        ? SqlForms.fixedOffset(DateTimes.zone(name))
        : OptionalLong.empty();
  }
}
