package dev.tarn.function.datetime;

import static dev.tarn.api.SimpleType.INTERVAL;
import static dev.tarn.api.SimpleType.STRING;
import static dev.tarn.api.SimpleType.TIMESTAMP;
import static dev.tarn.api.SimpleType.TIMESTAMP_NTZ;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.expression.Literal;
import dev.tarn.function.Call;
import dev.tarn.function.Casts;
import dev.tarn.function.Declaration;
import dev.tarn.function.Declarations;
import dev.tarn.function.OperationBuilder;
import dev.tarn.function.collection.Extraction;
import dev.tarn.value.CastMode;
import dev.tarn.value.IntervalText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** The functions that give a row for each window of time that holds a timestamp. */
public final class TimeWindowFunction {
  /** The name of the function, and of the column that it makes. */
  public static final String NAME = "window";

  /** The same for sessions. It gives the window of one row, and the planner merges those. */
  public static final String SESSION = "session_window";

  private static final long MOST_WINDOWS_PER_ROW = 100_000;

  private TimeWindowFunction() {}

  public static void declare(Declarations functions) {
    functions.declare(
        Declaration.Role.GENERATOR,
        NAME + "(time_column, window_duration[, slide_duration[, start_time]])",
        "The start and end of each window that holds the time, for durations such as '10 minutes'.",
        TimeWindowFunction::resolve);
    functions.declare(
        Declaration.Role.GENERATOR,
        SESSION + "(time_column, gap_duration)",
        "In GROUP BY, the start and end of a run of rows that are no further apart than the gap.",
        TimeWindowFunction::session);
    functions.scalar(
        "window_time(window_column)",
        "The last microsecond of a window.",
        TimeWindowFunction::lastMicrosecond);
  }

  private static RexNode lastMicrosecond(Call call) {
    DataType type =
        Stream.of(TIMESTAMP, TIMESTAMP_NTZ)
            .filter(time -> bounds(time).equals(call.type(0)))
            .findFirst()
            .orElseThrow(() -> call.mismatch(0, "the column that `window` makes"));
    return new OperationBuilder("window_time", type, List.of(Extraction.field(call.argument(0), 1)))
        .spark("($0 - INTERVAL 1 MICROSECOND)")
        .java(arguments -> arguments.asLong(0) - 1);
  }

  private static StructType bounds(DataType time) {
    return StructType.of(new StructField("start", time), new StructField("end", time));
  }

  /** A window of an inner query counts as its last microsecond. */
  private static DataType time(Call call) {
    if (call.type(0) instanceof StructType) {
      call.replace(0, lastMicrosecond(call));
    }
    return call.coerce(0, TIMESTAMP, TIMESTAMP_NTZ).type(0);
  }

  private static RexNode session(Call call) {
    DataType type = time(call);
    if (call.type(1) != STRING && call.type(1) != INTERVAL) {
      throw call.mismatch(1, "text such as '10 minutes'");
    }
    RexNode start = call.argument(0);
    RexNode end =
        call.invoke(
            "+", start, Casts.cast(call.argument(1), INTERVAL, CastMode.LEGACY, call.zone()));
    return new OperationBuilder(
            SESSION,
            new ArrayType(StructType.of(new StructField(SESSION, bounds(type)))),
            List.of(start, end))
        .sql("CASE WHEN $1 > $0 THEN [struct_pack(f0 := struct_pack(f0 := $0, f1 := $1))] END")
        .spark("if($1 > $0, CAST(array(struct(struct($0, $1))) AS $type), NULL)")
        .java(
            arguments ->
                arguments.asLong(1) > arguments.asLong(0)
                    ? List.of(List.of(List.of(arguments.value(0), arguments.value(1))))
                    : null);
  }

  private static RexNode resolve(Call call) {
    DataType type = time(call);
    long length = micros(call, 1);
    long slide = call.size() > 2 ? micros(call, 2) : length;
    long offset = call.size() > 3 ? micros(call, 3) : 0;
    if (slide <= 0 || slide > length || offset <= -slide || offset >= slide) {
      throw Condition.DATATYPE_MISMATCH.error(
          "A window must slide by more than its start time, and by no more than its duration.");
    } else if (length / slide > MOST_WINDOWS_PER_ROW) {
      throw Condition.LIMIT_EXCEEDED.error(
          "A row can be in at most " + MOST_WINDOWS_PER_ROW + " windows. Use a longer slide.");
    }
    return new OperationBuilder(
            NAME,
            new ArrayType(StructType.of(new StructField(NAME, bounds(type)))),
            List.of(call.argument(0), Literal.of(length), Literal.of(slide), Literal.of(offset)))
        .java(
            Overflows.ofDatetime(arguments -> windows(arguments.asLong(0), length, slide, offset)));
  }

  private static List<Object> windows(long time, long length, long slide, long offset) {
    List<Object> rows = new ArrayList<>();
    long start = Math.subtractExact(time, Math.floorMod(time - offset, slide));
    for (; Math.addExact(start, length) > time; start = Math.subtractExact(start, slide)) {
      rows.add(List.of(List.of(start, start + length)));
    }
    return rows;
  }

  private static long micros(Call call, int index) {
    Object duration = call.constant(index);
    if (call.type(index).isIntegral() && duration instanceof Number micros) {
      return micros.longValue();
    } else if (!(duration instanceof String)) {
      throw call.mismatch(index, "text such as '10 minutes'");
    }
    IntervalText.Parsed parsed = IntervalText.parseUnits((String) duration);
    if (!(parsed.value() instanceof Long micros)) {
      throw Condition.INVALID_OPERATION.error(
          "A window cannot be measured in months or years. Use date_trunc or time_bucket.");
    }
    return micros;
  }
}
