package dev.tarn.expression;

import dev.tarn.api.DataType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A call of one of the engine's aggregate or window functions, whose result is cast to this type. A
 * Spark function may be several of these under scalar operations.
 */
public final class Aggregation extends SparkCall {
  private final String function;
  private final List<RexNode> arguments;
  private final Modifiers modifiers;

  /**
   * The clauses around a call's arguments.
   *
   * @param order the keys of WITHIN GROUP
   */
  public record Modifiers(
      boolean distinct,
      Nulls nulls,
      @Nullable RexNode filter,
      List<SortKey> order,
      @Nullable Window window) {
    public static final Modifiers NONE =
        new Modifiers(false, Nulls.UNSTATED, null, List.of(), null);

    public boolean ignoreNulls() {
      return nulls == Nulls.IGNORE;
    }

    private Modifiers map(UnaryOperator<RexNode> change) {
      return new Modifiers(
          distinct,
          nulls,
          filter == null ? null : change.apply(filter),
          mapKeys(order, change),
          window == null
              ? null
              : new Window(
                  window.partition().stream().map(change).toList(),
                  mapKeys(window.order(), change),
                  window.frame().map(change)));
    }

    private static List<SortKey> mapKeys(List<SortKey> keys, UnaryOperator<RexNode> change) {
      return keys.stream().map(key -> key.with(change.apply(key.expression()))).toList();
    }
  }

  /** IGNORE NULLS, RESPECT NULLS, or neither. */
  public enum Nulls {
    UNSTATED,
    IGNORE,
    RESPECT
  }

  public Aggregation(String function, DataType type, List<RexNode> arguments, Modifiers modifiers) {
    super(type, allOperands(arguments, modifiers));
    this.function = function;
    this.arguments = List.copyOf(arguments);
    this.modifiers = modifiers;
  }

  /** Returns whether the node aggregates a group, as opposed to a window or nothing. */
  public static boolean isGrouped(RexNode node) {
    return node instanceof Aggregation aggregation && aggregation.modifiers.window() == null;
  }

  public static boolean isWindowed(RexNode node) {
    return node instanceof Aggregation aggregation && aggregation.modifiers.window() != null;
  }

  public String function() {
    return function;
  }

  public List<RexNode> arguments() {
    return arguments;
  }

  public Modifiers modifiers() {
    return modifiers;
  }

  @Override
  <C, R> R accept(ExpressionVisitor<C, R> visitor, C context) {
    return visitor.visit(this, context);
  }

  @Override
  protected Object identity() {
    return List.of(function, modifiers);
  }

  @Override
  protected SparkCall withOperands(List<RexNode> newOperands) {
    Iterator<RexNode> rest = newOperands.listIterator(arguments.size());
    return new Aggregation(
        function,
        dataType(),
        newOperands.subList(0, arguments.size()),
        modifiers.map(old -> rest.next()));
  }

  @Override
  protected String computeDigest(boolean withType) {
    Window window = modifiers.window();
    return arguments.stream()
            .map(RexNode::toString)
            .collect(
                Collectors.joining(
                    ", ", function + (modifiers.distinct() ? "(DISTINCT " : "("), ")"))
        + (modifiers.filter() == null ? "" : " FILTER " + modifiers.filter())
        + (window == null
            ? ""
            : " OVER (PARTITION BY " + window.partition() + " ORDER BY " + window.order() + ")");
  }

  /** Lists the operands in the order in which {@link Modifiers#map} visits them. */
  private static List<RexNode> allOperands(List<RexNode> arguments, Modifiers modifiers) {
    List<RexNode> all = new ArrayList<>(arguments);
    if (modifiers.filter() != null) {
      all.add(modifiers.filter());
    }
    modifiers.order().forEach(key -> all.add(key.expression()));
    if (modifiers.window() != null) {
      all.addAll(modifiers.window().partition());
      modifiers.window().order().forEach(key -> all.add(key.expression()));
      Window.Frame frame = modifiers.window().frame();
      Stream.of(frame.start().micros(), frame.end().micros())
          .filter(Objects::nonNull)
          .forEach(all::add);
    }
    return all;
  }
}
