package dev.tarn.command.maintain;

import static java.util.Objects.requireNonNull;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.DecimalType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.expression.Aggregation;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Position;
import dev.tarn.value.CastMode;
import dev.tarn.value.Conversions;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The figures that ANALYZE takes of one column, as aggregates and then as DESCRIBE shows them. */
record ColumnFigures(ColumnDefinition column) {
  /** How many aggregates each column has. */
  static final int AGGREGATES = 4;

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

  ColumnFigures {
    DataType type = column.type();
    if (!type.isNumeric() && !type.isDatetime() && type != SimpleType.BOOLEAN && !hasLength(type)) {
      throw Condition.UNSUPPORTED_FEATURE.error(
          "ANALYZE takes no statistics of the "
              + type.sql()
              + " column "
              + Quoting.name(column.name())
              + ". List the other columns.");
    }
  }

  static Expr call(String function, Expr argument) {
    return new Expr.Invocation(function, List.of(argument), Expr.Clauses.NONE, Position.NONE);
  }

  List<Expr> aggregates() {
    Expr value = Expr.Name.of(column.name());
    Expr distinct =
        new Expr.Invocation(
            "count",
            List.of(value),
            new Expr.Clauses(true, Aggregation.Nulls.UNSTATED, null, List.of(), null),
            Position.NONE);
    Expr length = call("length", value);
    return hasLength(column.type())
        ? List.of(call("count", value), distinct, call("avg", length), call("max", length))
        : List.of(call("count", value), distinct, call("min", value), call("max", value));
  }

  /** Words the results of {@link #aggregates}. */
  Map<String, String> describe(List<@Nullable Object> results, long rows, ZoneId zone) {
    Map<String, String> figures = new LinkedHashMap<>();
    figures.put("num_nulls", String.valueOf(rows - (Long) requireNonNull(results.get(0))));
    figures.put("distinct_count", String.valueOf(results.get(1)));
    Object first = results.get(2);
    Object second = results.get(3);
    if (hasLength(column.type())) {
      figures.put(
          "avg_col_len", String.valueOf(first == null ? 0 : (long) Math.ceil((Double) first)));
      figures.put("max_col_len", String.valueOf(second == null ? 0 : second));
      return figures;
    } else if (first != null && second != null) {
      figures.put("min", text(first, zone));
      figures.put("max", text(second, zone));
    }
    figures.put("avg_col_len", String.valueOf(width()));
    figures.put("max_col_len", String.valueOf(width()));
    return figures;
  }

  private String text(Object value, ZoneId zone) {
    if (column.type() == SimpleType.TIMESTAMP || column.type() == SimpleType.TIMESTAMP_NTZ) {
      boolean zoned = column.type() == SimpleType.TIMESTAMP;
      ZonedDateTime time =
          Instant.EPOCH.plus((Long) value, ChronoUnit.MICROS).atZone(zoned ? zone : ZoneOffset.UTC);
      return TIME.format(time)
          + (zoned ? DateTimeFormatter.ofPattern(" Z", Locale.ROOT).format(time) : "");
    }
    return String.valueOf(
        Conversions.converter(column.type(), SimpleType.STRING, CastMode.ANSI, zone).apply(value));
  }

  /** Returns the bytes that Spark counts for one value. */
  private int width() {
    return switch (column.type().kind()) {
      case BOOLEAN, TINYINT -> 1;
      case SMALLINT -> 2;
      case INT, FLOAT, DATE -> 4;
      default -> column.type() instanceof DecimalType decimal && decimal.precision() > 18 ? 16 : 8;
    };
  }

  private static boolean hasLength(DataType type) {
    return type.kind() == DataType.Kind.STRING || type == SimpleType.BINARY;
  }
}
