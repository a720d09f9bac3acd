package dev.tarn.planner;

import dev.tarn.planner.resolve.Attribute;
import dev.tarn.planner.resolve.Lookup;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/**
 * What a sub-query can use of the queries around it.
 *
 * @param columns those that a qualified star can stand for, of the nearest query first
 * @param aggregates gives the column that stands for an aggregate of an enclosing group, and any
 *     other aggregate as it is
 */
record Enclosing(Lookup names, List<List<Attribute>> columns, UnaryOperator<RexNode> aggregates) {
  static final Enclosing NONE =
      new Enclosing(name -> Optional.empty(), List.of(), UnaryOperator.identity());

  static Enclosing of(Lookup names, List<Attribute> columns) {
    return new Enclosing(names, List.of(columns), UnaryOperator.identity());
  }

  /** Adds the queries that lie further out. */
  Enclosing within(Enclosing outer) {
    return new Enclosing(
        name -> names.find(name).or(() -> outer.names.find(name)),
        Stream.concat(columns.stream(), outer.columns.stream()).toList(),
        aggregate -> outer.aggregates.apply(aggregates.apply(aggregate)));
  }
}
