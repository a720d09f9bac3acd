package dev.tarn.planner;

import dev.tarn.api.Condition;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.planner.rel.Plans;
import dev.tarn.planner.resolve.Lookup;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rex.RexNode;

/**
 * The aggregates and aliases of a group that the sub-queries of its HAVING use. Each becomes a
 * column beside the group's keys, where a sub-query can reach it.
 */
final class GroupValues {
  private final Analysis analysis;
  private final Set<RexNode> fields;
  private final SelectList list;
  private final Map<RexNode, ColumnRef> columns = new LinkedHashMap<>();

  GroupValues(Analysis analysis, SelectList list) {
    this.analysis = analysis;
    this.fields = new HashSet<>(Plans.columns(list.input()));
    this.list = list;
  }

  /** Returns the values that were used, each with its column. */
  Map<RexNode, ColumnRef> used() {
    return columns;
  }

  Enclosing forSubqueries() {
    return new Enclosing(this::alias, List.of(), this::aggregate);
  }

  private Optional<Lookup.Match> alias(List<String> name) {
    return list.findOnce(name)
        .map(match -> new Lookup.Match(match.term().with(column(match.term().node())), 1));
  }

  private RexNode aggregate(RexNode call) {
    if (!Expressions.contains(call, fields::contains)) {
      return call;
    } else if (Expressions.contains(
        call, node -> Analysis.isQueryColumn(node) && !fields.contains(node))) {
      throw Condition.UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.error(
          "An aggregate cannot mix the columns of a sub-query with those of the group around it.");
    }
    return column(call);
  }

  private ColumnRef column(RexNode value) {
    QueryPlanner.refuseWindows(value, "HAVING");
    return columns.computeIfAbsent(value, analysis::newColumn);
  }
}
