package dev.tarn.parser.statement;

import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Query;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * UPDATE, DELETE or MERGE. The first two have no source, and one clause that every row is tried on.
 *
 * @param with the common table expressions, around a body that does not count
 * @param evolves whether the table gains the columns that only the source has
 */
public record RowChange(
    Query.@Nullable WithQueries with,
    Query.TableName target,
    @Nullable String alias,
    @Nullable Source source,
    List<Clause> clauses,
    boolean evolves)
    implements Statement {
  /** USING and ON. */
  public record Source(Query query, Expr condition) {}

  /** Which rows a clause is for. */
  public enum Match {
    MATCHED,
    NOT_MATCHED_BY_TARGET,
    NOT_MATCHED_BY_SOURCE
  }

  /** What a clause does. */
  public enum Action {
    UPDATE,
    DELETE,
    INSERT
  }

  /**
   * One WHEN of a MERGE.
   *
   * @param assignments none for DELETE, and for a star
   */
  public record Clause(
      Match match, @Nullable Expr condition, Action action, List<Assignment> assignments) {
    public boolean isStar() {
      return action != Action.DELETE && assignments.isEmpty();
    }
  }

  /** A value for a column, or for a field inside one. */
  public record Assignment(Expr.Name target, Expr value) {}

  /** Returns the statement's first word. */
  public String verb() {
    return source != null ? "MERGE" : clauses.get(0).action().name();
  }

  public boolean has(Match match) {
    return clauses.stream().anyMatch(clause -> clause.match() == match);
  }

  /** Returns whether a row of the table may match only one of the source. */
  public boolean needsSingleMatches() {
    List<Clause> matched =
        clauses.stream().filter(clause -> clause.match() == Match.MATCHED).toList();
    return source != null
        && !matched.isEmpty()
        && !(matched.get(0).action() == Action.DELETE && matched.get(0).condition() == null);
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
