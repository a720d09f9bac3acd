package dev.tarn.expression;

import dev.tarn.api.TarnException;
import dev.tarn.spi.Checkpoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Searches and rewrites of expression trees. */
public final class Expressions {
  /** The operations that leave it to DuckDB to raise their errors. */
  private static final Set<String> OVERFLOWING = Set.of("+", "-", "*", "abs");

  private Expressions() {}

  public static List<RexNode> operands(RexNode node) {
    return node instanceof RexCall call ? call.getOperands() : List.of();
  }

  public static boolean contains(RexNode node, Predicate<RexNode> test) {
    return contains(node, test, new HashSet<>());
  }

  private static boolean contains(RexNode node, Predicate<RexNode> test, Set<RexNode> searched) {
    if (test.test(node)) {
      return true;
    } else if (node instanceof SharedValue shared) {
      return searched.add(shared) && contains(shared.definition(), test, searched);
    }
    for (RexNode operand : operands(node)) {
      if (contains(operand, test, searched)) {
        return true;
      }
    }
    return false;
  }

  /** Replaces, from the top down, each node for which the rule gives something other than null. */
  public static RexNode rewrite(RexNode node, Function<RexNode, @Nullable RexNode> rule) {
    return rewrite(node, rule, new HashMap<>());
  }

  private static RexNode rewrite(
      RexNode node, Function<RexNode, @Nullable RexNode> rule, Map<RexNode, RexNode> rewritten) {
    RexNode replacement = rule.apply(node);
    if (replacement != null) {
      return replacement;
    } else if (node instanceof SharedValue shared) {
      RexNode result = rewritten.get(shared);
      if (result == null) {
        result = new SharedValue(shared.column(), rewrite(shared.definition(), rule, rewritten));
        rewritten.put(shared, result);
      }
      return result;
    }
    return mapOperands(node, operand -> rewrite(operand, rule, rewritten));
  }

  public static RexNode mapOperands(RexNode node, UnaryOperator<RexNode> change) {
    Checkpoint.pass();
    if (!(node instanceof SparkCall call) || call.getOperands().isEmpty()) {
      return node;
    }
    List<RexNode> changed = new ArrayList<>();
    for (RexNode operand : call.getOperands()) {
      changed.add(change.apply(operand));
    }
    return call.withOperands(changed);
  }

  public static boolean isDeterministic(RexNode node) {
    return !contains(
        node,
        part -> part instanceof Operation operation && !operation.implementation().deterministic());
  }

  /** Returns whether a Spark cluster can compute the node, given its operands. */
  public static boolean hasSparkForm(RexNode node) {
    return !(node instanceof Operation operation)
        || operation.implementation().sparkTemplate() != null
        || isConstant(operation);
  }

  /** Returns whether some row could make the expression fail. */
  public static boolean canFail(RexNode node) {
    return contains(node, part -> part instanceof Operation operation && canFailItself(operation));
  }

  private static boolean canFailItself(Operation operation) {
    String template = operation.implementation().template();
    return template == null
        || template.contains("$java")
        || (OVERFLOWING.contains(operation.name()) && !operation.dataType().isFloatingPoint());
  }

  /** Returns whether the expression needs no row and always has the same value. */
  public static boolean isConstant(RexNode node) {
    return isClosed(node, List.of());
  }

  /** Evaluates an expression that needs no row. */
  public static @Nullable Object evaluate(RexNode constant) {
    return constant instanceof Literal literal ? literal.value() : Program.of(constant).run();
  }

  /**
   * Replaces constant parts by their values, and by NULL those that a NULL operand decides. A part
   * that fails is left to fail when the query runs, since it may lie in a branch that is never
   * taken.
   */
  public static RexNode fold(RexNode node) {
    RexNode folded = mapOperands(node, Expressions::fold);
    if (!(folded instanceof Operation operation)) {
      return folded;
    } else if (operation.implementation().strict()
        && operation.getOperands().stream().anyMatch(Expressions::isNull)) {
      return new Literal(operation.dataType(), null);
    } else if (!isConstant(operation)) {
      return folded;
    }
    try {
      return new Literal(operation.dataType(), evaluate(operation));
    } catch (TarnException leftForLater) {
      Checkpoint.pass();
      return folded;
    }
  }

  public static boolean isNull(RexNode node) {
    return node instanceof Literal literal && literal.value() == null;
  }

  /** Returns the conditions that are joined by AND at the top of this one. */
  public static List<RexNode> conjuncts(RexNode condition) {
    if (condition instanceof Operation operation && operation.name().equals("and")) {
      return operation.getOperands().stream()
          .flatMap(operand -> conjuncts(operand).stream())
          .toList();
    }
    return List.of(condition);
  }

  private static boolean isClosed(RexNode node, List<ColumnRef> variables) {
    if (node instanceof Lambda lambda) {
      return isClosed(
          lambda.body(), Stream.concat(variables.stream(), lambda.parameters().stream()).toList());
    } else if (node instanceof Operation operation) {
      for (RexNode operand : operation.getOperands()) {
        if (!isClosed(operand, variables)) {
          return false;
        }
      }
      return operation.implementation().deterministic();
    }
    return node instanceof Literal
        || (node instanceof ColumnRef column && variables.contains(column));
  }
}
