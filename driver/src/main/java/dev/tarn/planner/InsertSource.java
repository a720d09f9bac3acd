package dev.tarn.planner;

import dev.tarn.api.Condition;
import dev.tarn.api.SimpleType;
import dev.tarn.api.TarnException;
import dev.tarn.expression.Literal;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Query;
import dev.tarn.planner.resolve.Attribute;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/**
 * The rows that an INSERT supplies.
 *
 * @param wantsDefault for each column, the condition under which its value is the word DEFAULT
 */
record InsertSource(RelNode operator, List<Attribute> columns, List<RexNode> wantsDefault) {
  private static final Expr NULL = new Expr.Constant(SimpleType.VOID, null);

  /** An alias that no statement can spell. */
  private static final String DEFAULT_ALIAS = "\0default";

  /** DEFAULT is the keyword only where no column has that name, so the query is tried as it is. */
  static InsertSource plan(QueryPlanner planner, Query query) {
    try {
      return of(planner.plan(query));
    } catch (TarnException e) {
      if (e.condition() != Condition.DEFAULT_PLACEMENT_INVALID) {
        throw e;
      }
      return query instanceof Query.ValueRows values
          ? withFlags(planner, values)
          : of(planner.plan(markDefaults(query)));
    }
  }

  private static InsertSource of(Rows rows) {
    return new InsertSource(
        rows.operator(),
        rows.visible(),
        rows.visible().stream()
            .<RexNode>map(
                column -> column.name().equals(DEFAULT_ALIAS) ? Literal.TRUE : Literal.FALSE)
            .toList());
  }

  private static Query markDefaults(Query query) {
    if (query instanceof Query.WithQueries with) {
      return new Query.WithQueries(with.definitions(), with.recursive(), markDefaults(with.body()));
    } else if (query instanceof Query.Limited limited) {
      return new Query.Limited(markDefaults(limited.input()), limited.limit(), limited.offset());
    } else if (query instanceof Query.Ordered ordered) {
      return new Query.Ordered(markDefaults(ordered.input()), ordered.order());
    } else if (query instanceof Query.Select select) {
      List<Expr> items =
          select.items().stream()
              .map(item -> isDefault(item) ? new Expr.Aliased(NULL, List.of(DEFAULT_ALIAS)) : item)
              .toList();
      return new Query.Select(
          select.input(),
          items,
          select.distinct(),
          select.grouping(),
          select.having(),
          select.qualify());
    }
    return query;
  }

  /** Rows of VALUES differ in where they say DEFAULT, so each value gets a flag beside it. */
  private static InsertSource withFlags(QueryPlanner planner, Query.ValueRows values) {
    List<List<Expr>> flagged =
        values.rows().stream()
            .map(
                row ->
                    Stream.concat(
                            row.stream().map(cell -> isDefault(cell) ? NULL : cell),
                            row.stream()
                                .map(
                                    cell -> new Expr.Constant(SimpleType.BOOLEAN, isDefault(cell))))
                        .toList())
            .toList();
    Rows rows = planner.plan(new Query.ValueRows(flagged, values.position()));
    int width = values.rows().get(0).size();
    List<RexNode> flags =
        IntStream.range(0, width)
            .<RexNode>mapToObj(
                i -> {
                  long defaults =
                      values.rows().stream().filter(row -> isDefault(row.get(i))).count();
                  return defaults == 0
                      ? Literal.FALSE
                      : defaults == flagged.size() ? Literal.TRUE : rows.refs().get(width + i);
                })
            .toList();
    return new InsertSource(rows.operator(), rows.visible().subList(0, width), flags);
  }

  private static boolean isDefault(Expr value) {
    return value instanceof Expr.Name name && name.isWord("default");
  }
}
