package dev.tarn.expression;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** Tells when two expressions are one, written with its operands in another order. */
public final class Spellings {
  /** Neither the order nor the nesting of these matters. */
  private static final Set<String> ASSOCIATIVE =
      Set.of("+", "*", "&", "|", "^", "and", "or", "greatest", "least");

  private static final Set<String> SYMMETRIC = Set.of("=", "!=", "<=>");
  private static final Map<String, String> MIRRORED = Map.of(">", "<", ">=", "<=");

  private Spellings() {}

  /** Returns a key that is equal for all the spellings of an expression. */
  public static Object key(RexNode node) {
    if (!(node instanceof Operation operation) || !operation.implementation().deterministic()) {
      return node;
    }
    String name = operation.name();
    List<Object> operands = terms(operation).map(Spellings::key).toList();
    Object arrangement;
    if (isAssociative(operation) || SYMMETRIC.contains(name)) {
      arrangement = ImmutableMultiset.copyOf(operands);
    } else if (name.equals("in")) {
      arrangement = List.of(operands.get(0), Set.copyOf(operands.subList(1, operands.size())));
    } else {
      arrangement = MIRRORED.containsKey(name) ? Lists.reverse(operands) : operands;
    }
    return List.of(MIRRORED.getOrDefault(name, name), operation.dataType(), arrangement);
  }

  private static boolean isAssociative(Operation operation) {
    return ASSOCIATIVE.contains(operation.name()) && !operation.dataType().isDatetime();
  }

  private static Stream<RexNode> terms(Operation operation) {
    return operation.getOperands().stream()
        .flatMap(
            operand ->
                operand instanceof Operation inner
                        && isAssociative(operation)
                        && inner.name().equals(operation.name())
                        && inner.dataType().equals(operation.dataType())
                    ? terms(inner)
                    : Stream.of(operand));
  }
}
