package dev.tarn.planner;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Predicates;
import com.google.common.collect.Lists;
import dev.tarn.api.DataType;
import dev.tarn.expression.Literal;
import dev.tarn.expression.Operation;
import dev.tarn.expression.SparkType;
import dev.tarn.format.binary.ExactConversion;
import dev.tarn.storage.partition.Bounds;
import dev.tarn.storage.partition.FileFigures;
import dev.tarn.value.CastMode;
import dev.tarn.value.Conversions;
import dev.tarn.value.Values;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Turns conditions into a test of what a log says about a file. It fails only if no row of the file
 * can pass.
 */
final class FigureTests {
  private static final Predicate<FileFigures> MAYBE = Predicates.alwaysTrue();
  private static final Map<String, String> MIRRORED =
      Map.of("<", ">", "<=", ">=", ">", "<", ">=", "<=", "=", "=", "!=", "!=", "<=>", "<=>");
  private static final Map<String, String> NEGATED =
      Map.of(
          "<",
          ">=",
          "<=",
          ">",
          ">",
          "<=",
          ">=",
          "<",
          "=",
          "!=",
          "!=",
          "=",
          "isnull",
          "isnotnull",
          "isnotnull",
          "isnull",
          "and",
          "or",
          "or",
          "and");

  private final Map<RexNode, String> columns;

  /** A column, perhaps under a cast that keeps its values' order. */
  private record Subject(String column, Conversions.@Nullable Converter cast) {
    Bounds boundsIn(FileFigures file) {
      Bounds own = file.bounds(column);
      return cast == null
          ? own
          : new Bounds(
              cast.apply(own.least()),
              cast.apply(own.greatest()),
              own.mayBeNull(),
              own.mayHaveValue());
    }

    boolean mayEqual(FileFigures file, Object value) {
      Bounds bounds = boundsIn(file);
      return bounds.mayHaveValue()
          && reachesDown(bounds, value, 0)
          && reachesUp(bounds, value, 0)
          && (cast != null || file.mayHold(column, value));
    }
  }

  private FigureTests(Map<RexNode, String> columns) {
    this.columns = columns;
  }

  /** Takes the names of a scan's columns. */
  static Predicate<FileFigures> compile(List<RexNode> conditions, Map<RexNode, String> columns) {
    FigureTests compiler = new FigureTests(columns);
    List<Predicate<FileFigures>> tests =
        conditions.stream().map(condition -> compiler.mayBe(true, condition)).toList();
    return file -> tests.stream().allMatch(test -> test.test(file));
  }

  private Predicate<FileFigures> mayBe(boolean wanted, RexNode condition) {
    if (!(condition instanceof Operation test)) {
      return subject(condition).map(column -> compare(column, "=", wanted)).orElse(MAYBE);
    }
    List<RexNode> operands = test.getOperands();
    String name = wanted ? test.name() : NEGATED.getOrDefault(test.name(), "");
    if (test.name().equals("not")) {
      return mayBe(!wanted, operands.get(0));
    } else if (name.equals("and") || name.equals("or")) {
      Predicate<FileFigures> left = mayBe(wanted, operands.get(0));
      Predicate<FileFigures> right = mayBe(wanted, operands.get(1));
      return name.equals("and") ? left.and(right) : left.or(right);
    } else if (MIRRORED.containsKey(name) && operands.get(0) instanceof Literal) {
      return ofColumn(MIRRORED.get(name), Lists.reverse(operands));
    }
    return name.isEmpty() || operands.isEmpty() ? MAYBE : ofColumn(name, operands);
  }

  private Predicate<FileFigures> ofColumn(String name, List<RexNode> operands) {
    Subject column = subject(operands.get(0)).orElse(null);
    List<RexNode> others = operands.subList(1, operands.size());
    if (column == null
        || !others.stream()
            .allMatch(
                other ->
                    other instanceof Literal literal
                        && literal.value() != null
                        && literal.dataType().equals(SparkType.typeOf(operands.get(0))))) {
      return MAYBE;
    }
    List<Object> values =
        others.stream().map(other -> requireNonNull(((Literal) other).value())).toList();
    return switch (name) {
      case "isnull" -> file -> column.boundsIn(file).mayBeNull();
      case "isnotnull" -> file -> column.boundsIn(file).mayHaveValue();
      case "in", "=", "<=>" ->
          file -> values.stream().anyMatch(value -> column.mayEqual(file, value));
      case "<", "<=", ">", ">=", "!=" -> compare(column, name, values.get(0));
      case "startswith" ->
          values.get(0) instanceof String prefix ? startsWith(column, prefix) : MAYBE;
      case "like" ->
          values.size() == 2 && values.get(1).equals("\\")
              ? startsWith(column, ((String) values.get(0)).split("[%_\\\\]", 2)[0])
              : MAYBE;
      default -> MAYBE;
    };
  }

  private static Predicate<FileFigures> compare(Subject column, String operator, Object value) {
    return file -> {
      Bounds bounds = column.boundsIn(file);
      return bounds.mayHaveValue()
          && switch (operator) {
            case "<" -> reachesDown(bounds, value, 1);
            case "<=" -> reachesDown(bounds, value, 0);
            case ">" -> reachesUp(bounds, value, 1);
            case ">=" -> reachesUp(bounds, value, 0);
            case "!=" -> reachesDown(bounds, value, 1) || reachesUp(bounds, value, 1);
            default -> column.mayEqual(file, value);
          };
    };
  }

  private static Predicate<FileFigures> startsWith(Subject column, String prefix) {
    return file -> {
      Bounds bounds = column.boundsIn(file);
      return bounds.mayHaveValue()
          && reachesUp(bounds, prefix, 0)
          && (reachesDown(bounds, prefix, 0)
              || (bounds.least() instanceof String least && least.startsWith(prefix)));
    };
  }

  /** A margin of 1 asks for a value beyond this one, and 0 also takes an equal one. */
  private static boolean reachesDown(Bounds bounds, Object value, int margin) {
    return bounds.least() == null || Values.compare(value, bounds.least()) >= margin;
  }

  private static boolean reachesUp(Bounds bounds, Object value, int margin) {
    return bounds.greatest() == null || Values.compare(bounds.greatest(), value) >= margin;
  }

  private Optional<Subject> subject(RexNode value) {
    DataType type = SparkType.typeOf(value);
    if (value instanceof Operation cast
        && cast.name().equals("cast")
        && cast.getOperands().size() == 1) {
      RexNode inner = cast.getOperands().get(0);
      DataType stored = SparkType.typeOf(inner);
      return Optional.ofNullable(columns.get(inner))
          .filter(column -> new ExactConversion(column, stored, type).widens())
          .map(
              column ->
                  new Subject(
                      column,
                      Conversions.converter(stored, type, CastMode.LEGACY, ZoneOffset.UTC)));
    }
    return Optional.ofNullable(columns.get(value))
        .filter(column -> !type.isNested())
        .map(column -> new Subject(column, null));
  }
}
