package dev.tarn.function;

import static dev.tarn.api.SimpleType.BIGINT;
import static dev.tarn.api.SimpleType.BOOLEAN;
import static dev.tarn.api.SimpleType.DATE;
import static dev.tarn.api.SimpleType.DOUBLE;
import static dev.tarn.api.SimpleType.FLOAT;
import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.api.SimpleType.SMALLINT;
import static dev.tarn.api.SimpleType.STRING;
import static dev.tarn.api.SimpleType.TIMESTAMP;
import static dev.tarn.api.SimpleType.TIMESTAMP_NTZ;
import static dev.tarn.api.SimpleType.TINYINT;
import static dev.tarn.api.SimpleType.VOID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.IntervalType;
import dev.tarn.api.IntervalType.Unit;
import dev.tarn.api.StructType;
import dev.tarn.api.TarnException;
import dev.tarn.engine.Engine;
import dev.tarn.engine.duckdb.DuckDbEngine;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Literal;
import dev.tarn.expression.Program;
import dev.tarn.expression.SparkType;
import dev.tarn.function.registry.Functions;
import dev.tarn.planner.Plan;
import dev.tarn.planner.rel.InlineRows;
import dev.tarn.planner.rel.Plans;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import dev.tarn.value.CastMode;
import dev.tarn.value.Conversions;
import dev.tarn.value.RowCursor;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexNode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The SQL forms of casts, dates and maths give the values and the errors of their Java forms. */
class SqlFormsTest {
  private static final int ROWS = 400;
  private static final long SEED = 5;
  private static final Engine ENGINE = new DuckDbEngine(Settings.DEFAULTS);
  private static final ZoneId ZONE = ZoneId.of("-03:30");
  private static final DataType MONEY = new DecimalType(9, 2);
  private static final DataType WIDE = new DecimalType(38, 10);
  private static final DataType FRACTION = new DecimalType(7, 7);
  private static final DataType MONTHS = IntervalType.YEAR_TO_MONTH;
  private static final DataType MICROS = IntervalType.DAY_TO_SECOND;
  private static final DataType DAYS = new IntervalType(Unit.DAY, Unit.DAY);
  private static final List<DataType> TYPES =
      List.of(
          BOOLEAN,
          TINYINT,
          INT,
          BIGINT,
          FLOAT,
          DOUBLE,
          MONEY,
          WIDE,
          FRACTION,
          new DecimalType(18, 0),
          STRING,
          DATE,
          TIMESTAMP,
          TIMESTAMP_NTZ,
          MONTHS,
          MICROS,
          DAYS);

  @AfterAll
  static void stopEngine() {
    ENGINE.close();
  }

  @ParameterizedTest
  @EnumSource(names = {"ANSI", "LEGACY"})
  void castsAgree(CastMode mode) {
    for (DataType from : TYPES) {
      for (DataType to : TYPES) {
        if (!from.equals(to)
            && Conversions.canCast(from, to, mode)
            && new CastSql(from, to, mode, ZONE).template() != null) {
          assertFormsAgree(Casts.cast(new ColumnRef("c0", from), to, mode, ZONE));
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("calls")
  void functionsAgree(String name, List<Object> arguments) {
    FunctionContext context =
        new FunctionContext(
            Settings.DEFAULTS.with(Setting.TIME_ZONE.key(), ZONE.getId()),
            Instant.EPOCH,
            "default",
            "user",
            ddl -> VOID,
            Functions::find,
            false);
    List<RexNode> operands = new ArrayList<>();
    for (Object argument : arguments) {
      operands.add(
          argument instanceof DataType type
              ? new ColumnRef("c" + operands.size(), type)
              : new Literal(argument instanceof String ? STRING : INT, argument));
    }
    assertFormsAgree(context.invoke(name, operands));
  }

  /** Each call has a type for an argument that is a column, and a value for a constant. */
  static Stream<Object[]> calls() {
    return Stream.of(
            calls(
                "year quarter month weekofyear day dayofweek weekday dayofyear dayname monthname last_day unix_date",
                DATE),
            calls(
                "hour minute second unix_seconds unix_millis unix_micros unix_timestamp",
                TIMESTAMP),
            calls("date_part", "YEAROFWEEK", DATE),
            calls("date_part", "SECOND", TIMESTAMP),
            eachOf("DAY HOUR MINUTE SECOND", unit -> calls("date_part", unit, MICROS)),
            calls("date_add date_sub add_months", DATE, INT),
            calls("datediff -", DATE, DATE),
            calls("months_between", TIMESTAMP, TIMESTAMP, BOOLEAN),
            eachOf("MON SUN", day -> calls("next_day", DATE, day)),
            eachOf("YEAR QUARTER MONTH WEEK", unit -> calls("trunc", DATE, unit)),
            eachOf(
                "YEAR QUARTER MONTH WEEK DAY HOUR MINUTE SECOND MILLISECOND",
                unit -> calls("date_trunc", unit, TIMESTAMP)),
            eachOf(
                "YEAR MONTH WEEK HOUR MICROSECOND",
                unit -> calls("timestampadd", unit, BIGINT, TIMESTAMP)),
            eachOf(
                "YEAR MONTH WEEK HOUR MICROSECOND",
                unit -> calls("timestampdiff", unit, TIMESTAMP, TIMESTAMP)),
            calls("timestamp_seconds timestamp_millis timestamp_micros from_unixtime", BIGINT),
            calls("date_from_unix_date", INT),
            calls("from_utc_timestamp to_utc_timestamp", TIMESTAMP, "+05:45"),
            eachOf(
                "yyyy-MM-dd'T'HH:mm:ss.SSSSSS yy/M/d/D/DDD MMM,MMMM,E,EEEE h:hh:a:H:m:s:SSS%",
                pattern -> calls("date_format", TIMESTAMP, pattern)),
            calls("to_date try_to_timestamp", STRING, "yyyy-MM-dd"),
            calls("to_timestamp_ntz unix_timestamp", STRING, "yyyy-MM-dd HH:mm:ss"),
            eachOf(
                "yyyyMMdd yyyyMM ddMMyyyy yyyy", pattern -> calls("try_to_date", STRING, pattern)),
            calls("make_date", SMALLINT, 2, TINYINT),
            calls("+ -", DATE, MONTHS),
            calls("+ -", DATE, DAYS),
            calls("+ -", TIMESTAMP, MONTHS),
            calls("+ -", TIMESTAMP, MICROS),
            calls("-", TIMESTAMP, TIMESTAMP_NTZ),
            calls("+ - div", MICROS, DAYS),
            calls("*", MONTHS, BIGINT),
            calls("- abs sign", MICROS),
            calls("sqrt degrees radians rint abs sign ceil floor round bround", DOUBLE),
            calls("round bround pow", DOUBLE, 2),
            calls("round", DOUBLE, 8),
            calls("abs ceil floor round", MONEY),
            calls("abs ceil floor round", WIDE),
            calls("abs ceil floor round", FRACTION),
            calls("abs ~ bit_count", TINYINT),
            calls("bin hex", BIGINT),
            calls("hex", STRING),
            calls("& | ^ shiftright", INT, INT),
            calls("shiftright bit_get", BIGINT, TINYINT))
        .flatMap(Function.identity());
  }

  private static Stream<Object[]> calls(String names, Object... arguments) {
    return Stream.of(names.split(" ")).map(name -> new Object[] {name, List.of(arguments)});
  }

  private static Stream<Object[]> eachOf(String words, Function<String, Stream<Object[]>> calls) {
    return Stream.of(words.split(" ")).flatMap(calls);
  }

  private static void assertFormsAgree(RexNode expression) {
    Program program = Program.of(expression);
    List<ColumnRef> columns = program.inputs().stream().map(ColumnRef.class::cast).toList();
    String description =
        expression
            + " from "
            + columns.stream().map(ColumnRef::dataType).toList()
            + " to "
            + SparkType.typeOf(expression);
    RandomValues values = new RandomValues(SEED);
    List<List<Object>> rows = new ArrayList<>();
    List<Object> expected = new ArrayList<>();
    Map<Condition, List<Object>> failing = new EnumMap<>(Condition.class);
    for (int i = 0; i < ROWS; i++) {
      List<Object> row =
          columns.stream().map(column -> values.nextOrNull(column.dataType())).toList();
      try {
        Object result = program.run(row.toArray());
        if (!isAtEndOfTime(result, SparkType.typeOf(expression))) {
          expected.add(result);
          rows.add(row);
        }
      } catch (TarnException e) {
        failing.put(e.condition(), row);
      }
    }

    List<Object> actual = runInEngine(expression, columns, rows);
    assertThat(
            IntStream.range(0, rows.size())
                .filter(i -> !Objects.equals(actual.get(i), expected.get(i)))
                .limit(3)
                .mapToObj(i -> rows.get(i) + " gave " + actual.get(i) + ", not " + expected.get(i)))
        .as(description)
        .isEmpty();
    failing.forEach(
        (condition, row) ->
            assertThatThrownBy(
                    () -> runInEngine(expression, columns, List.of(row, row)),
                    "%s on %s",
                    description,
                    row)
                .hasMessageContaining(condition.name()));
  }

  /** The engine cannot hold the very first and last dates and timestamps. */
  private static boolean isAtEndOfTime(Object value, DataType type) {
    return type.isDatetime()
        && value instanceof Number number
        && Math.abs(number.doubleValue()) > (type == DATE ? 2e9 : 9.2e18);
  }

  private static List<Object> runInEngine(
      RexNode expression, List<ColumnRef> columns, List<List<Object>> rows) {
    RelNode project =
        LogicalProject.create(
            new InlineRows(columns, rows),
            List.of(),
            List.of(expression),
            Plans.rowType(List.of(new ColumnRef("result", SparkType.typeOf(expression)))),
            Set.of());
    List<Object> results = new ArrayList<>();
    try (RowCursor cursor =
        ENGINE.query(
            new Plan(project, StructType.of(), Set.of(), List.of(), Set.of()), new Execution())) {
      while (cursor.next()) {
        results.add(cursor.get(0));
      }
    }
    return results;
  }
}
