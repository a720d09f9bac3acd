package dev.tarn.planner.resolve;

import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Chooses what a {@code java.sql.Timestamp} parameter stands for. It is an instant, but where it
 * meets a type without a zone it is the time that its client's clock shows, as it is when such a
 * value is read. Converting the instant in the session's zone would shift it.
 */
public final class WallClocks {
  /** The calls that bring their arguments to one type. */
  private static final Set<String> MIXING =
      Set.of(
          "=",
          "!=",
          "<",
          "<=",
          ">",
          ">=",
          "<=>",
          "in",
          "between",
          "-",
          "when",
          "if",
          "coalesce",
          "nvl",
          "nvl2",
          "ifnull",
          "nullif",
          "equal_null",
          "greatest",
          "least",
          "datediff",
          "date_diff",
          "timestampdiff",
          "months_between");

  /** The calls that keep the type of the timestamp that they are given. */
  private static final Set<String> SHIFTING = Set.of("+", "-", "timestampadd");

  private WallClocks() {}

  public static boolean hasNoZone(DataType type) {
    return type == SimpleType.TIMESTAMP_NTZ || type == SimpleType.DATE;
  }

  /** Returns a value as a column of this type takes it. */
  public static Expr forColumn(Expr value, DataType type) {
    return hasNoZone(type) ? withoutZone(value) : value;
  }

  /** Returns a parameter, or one plus an interval, as a TIMESTAMP_NTZ, and all else as it is. */
  static Expr withoutZone(Expr value) {
    if (value instanceof Expr.Constant constant && constant.wallClock() != null) {
      return new Expr.Constant(SimpleType.TIMESTAMP_NTZ, constant.wallClock());
    } else if (value instanceof Expr.Aliased aliased) {
      return new Expr.Aliased(withoutZone(aliased.value()), aliased.names());
    } else if (value instanceof Expr.Invocation call && isParameter(call)) {
      return new Expr.Invocation(
          call.name(),
          call.arguments().stream().map(WallClocks::withoutZone).toList(),
          call.position());
    }
    return value;
  }

  private static boolean isParameter(Expr value) {
    return value instanceof Expr.Invocation call
        ? SHIFTING.contains(call.name()) && call.arguments().stream().anyMatch(WallClocks::hasBoth)
        : hasBoth(value);
  }

  private static boolean hasBoth(Expr value) {
    return value instanceof Expr.Constant constant && constant.wallClock() != null;
  }

  /** Returns a call whose parameters suit its other arguments. */
  static Expr.Invocation align(Expr.Invocation call, Function<Expr, Stream<DataType>> typesOf) {
    List<Expr> arguments = call.arguments();
    boolean meetsNoZone =
        MIXING.contains(call.name())
            && arguments.stream().anyMatch(WallClocks::isParameter)
            && arguments.stream()
                .filter(argument -> !isParameter(argument))
                .flatMap(typesOf)
                .anyMatch(WallClocks::hasNoZone);
    return meetsNoZone
        ? new Expr.Invocation(
            call.name(),
            arguments.stream().map(WallClocks::withoutZone).toList(),
            call.clauses(),
            call.position())
        : call;
  }

  /**
   * Returns the query of an INSERT with parameters that suit the table's columns.
   *
   * @param hasNoZone tells that of the column for a value, by the value's place and its alias
   */
  public static Query align(Query query, BiPredicate<Integer, String> hasNoZone) {
    if (query instanceof Query.ValueRows values) {
      return new Query.ValueRows(
          values.rows().stream().map(row -> align(row, hasNoZone)).toList(), values.position());
    } else if (query instanceof Query.Combined union) {
      return new Query.Combined(
          union.operator(),
          union.all(),
          union.inputs().stream().map(input -> align(input, hasNoZone)).toList(),
          union.position());
    } else if (query instanceof Query.WithQueries with) {
      return new Query.WithQueries(
          with.definitions(), with.recursive(), align(with.body(), hasNoZone));
    } else if (query instanceof Query.Select select) {
      return new Query.Select(
          select.input(),
          align(select.items(), hasNoZone),
          select.distinct(),
          select.grouping(),
          select.having(),
          select.qualify());
    }
    return query;
  }

  /** The items after a star have places that count back from the end, which is -1. */
  private static List<Expr> align(List<Expr> row, BiPredicate<Integer, String> hasNoZone) {
    List<Expr> aligned = new ArrayList<>(row);
    boolean afterStar = false;
    for (int i = 0; i < row.size(); i++) {
      Expr item = row.get(i);
      afterStar |= item instanceof Expr.Star;
      Expr value = item instanceof Expr.Aliased aliased ? aliased.value() : item;
      String alias = item instanceof Expr.Aliased aliased ? aliased.names().get(0) : "";
      if (isParameter(value) && hasNoZone.test(afterStar ? i - row.size() : i, alias)) {
        aligned.set(i, withoutZone(item));
      }
    }
    return aligned;
  }
}
