package dev.tarn.planner;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.TarnException;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Parts;
import dev.tarn.planner.resolve.Lookup;
import dev.tarn.planner.resolve.Scope;
import dev.tarn.planner.resolve.Term;
import dev.tarn.spi.Checkpoint;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;

/**
 * Resolves HAVING, where a name can be both a column and an alias. It means the column inside an
 * aggregate or as part of a grouping key, and the alias everywhere else.
 */
final class HavingResolver {
  private final QueryPlanner planner;
  private final Scope input;
  private final GroupKeys grouping;

  /** The keys found in the condition, under names that no statement can spell. */
  private final Map<String, Term> keys = new HashMap<>();

  HavingResolver(QueryPlanner planner, Scope input, GroupKeys grouping) {
    this.planner = planner;
    this.input = input;
    this.grouping = grouping;
  }

  RexNode resolve(Expr condition, SelectList list, GroupValues values) {
    Expr marked = markKeys(checkSubscripts(condition));
    Scope names =
        input.preferring(
            name ->
                Optional.ofNullable(keys.get(name.get(0)))
                    .map(key -> new Lookup.Match(key, 1))
                    .or(
                        () ->
                            input
                                .find(name)
                                .filter(
                                    match ->
                                        match.parts() > 1
                                            || grouping.find(match.term().node()) != null)
                                .filter(match -> match.fits(name, planner.settings())))
                    .or(() -> list.findOnce(name)));
    RexNode node =
        new QueryPlanner(planner.environment(), values.forSubqueries())
            .resolver()
            .resolve(marked, names)
            .node();
    QueryPlanner.refuseWindows(node, "HAVING");
    // Unlike WHERE, it takes whatever can be cast.
    return planner.functions().cast(node, SimpleType.BOOLEAN);
  }

  /**
   * A name before a subscript means the column, even if only an alias of that name has elements.
   */
  private Expr checkSubscripts(Expr expression) {
    if (expression instanceof Expr.Subscript subscript
        && subscript.base() instanceof Expr.Name name
        && input
            .find(name.parts())
            .filter(
                match ->
                    match.parts() == name.parts().size()
                        && !match.term().type().isNested()
                        && match.term().type() != SimpleType.VOID)
            .isPresent()) {
      throw name.position()
          .mark(
              Condition.INVALID_EXTRACT_BASE_FIELD_TYPE.error(
                  "In HAVING, "
                      + Quoting.name(name.parts())
                      + " is the column of FROM, which has no elements."));
    }
    return expression instanceof Expr.Arrow
        ? expression
        : Parts.map(expression, this::checkSubscripts);
  }

  private Expr markKeys(Expr expression) {
    if (grouping.areColumns()) {
      return expression;
    }
    Optional<Term> key = asKey(expression);
    if (key.isPresent() && !(expression instanceof Expr.Constant)) {
      String name = "\0" + keys.size();
      keys.put(name, key.get());
      return Expr.Name.of(name);
    }
    return Parts.map(expression, this::markKeys);
  }

  private Optional<Term> asKey(Expr expression) {
    try {
      return Optional.of(planner.resolver().resolve(expression, input))
          .filter(term -> grouping.find(term.node()) != null);
    } catch (TarnException needsAnAlias) {
      Checkpoint.pass();
      return Optional.empty();
    }
  }
}
