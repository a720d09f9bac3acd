package dev.tarn.parser.ast;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A query, or a part of its FROM clause. */
public sealed interface Query {
  <R> R accept(QueryVisitor<R> visitor);

  /**
   * A table, a view, a common table expression, or a format and a path.
   *
   * @param withFileFacts whether the statement may ask which file a row came from
   */
  record TableName(
      List<String> name,
      boolean withFileFacts,
      @Nullable Past past,
      Map<String, String> options,
      Position position)
      implements Query {
    /** VERSION AS OF, or else TIMESTAMP AS OF. */
    public record Past(@Nullable String version, @Nullable Expr timestamp) {}

    public TableName(List<String> name, Position position) {
      this(name, false, position);
    }

    public TableName(List<String> name, boolean withFileFacts, Position position) {
      this(name, withFileFacts, null, Map.of(), position);
    }

    @Override
    public <R> R accept(QueryVisitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** What a SELECT without FROM reads. */
  record OneRow() implements Query {
    @Override
    public <R> R accept(QueryVisitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** VALUES. */
  record ValueRows(List<List<Expr>> rows, Position position) implements Query {
    @Override
    public <R> R accept(QueryVisitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** {@code range}, or a generator, in FROM. */
  record TableFunction(Expr.Invocation call) implements Query {
    /** A name that no statement can spell. Its first argument stands for WITH ORDINALITY. */
    public static final String UNNEST = "\0unnest";

    @Override
    public <R> R accept(QueryVisitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /**
   * A query under a new name, which hides the names inside it.
   *
   * @param columns new names for all the columns, or none
   */
  record Renamed(Query input, @Nullable String name, List<String> columns, Position position)
      implements Query {
    @Override
    public <R> R accept(QueryVisitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** A join. {@code using} is empty unless it has USING. */
  record Join(
      Query left,
      Query right,
      JoinKind kind,
      boolean lateral,
      boolean natural,
      @Nullable Expr condition,
      List<String> using,
      Position position)
      implements Query {
    @Override
    public <R> R accept(QueryVisitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** The kinds of join. A cross join is an inner one. */
  enum JoinKind {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    SEMI,
    ANTI
  }

  /** LATERAL VIEW. */
  record LateralView(
      Query input, Expr.Invocation generator, boolean outer, String name, List<String> columns)
      implements Query {
    @Override
    public <R> R accept(QueryVisitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** WHERE. */
  record Where(Query input, Expr condition) implements Query {
    @Override
    public <R> R accept(QueryVisitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** A select list with the clauses that depend on it. */
  record Select(
      Query input,
      List<Expr> items,
      boolean distinct,
      @Nullable Grouping grouping,
      @Nullable Expr having,
      @Nullable Expr qualify)
      implements Query {
    public Select(Query input, List<Expr> items) {
      this(input, items, false, null, null, null);
    }

    /** Returns whether it is a select list alone, with no FROM or other clause. */
    public boolean isListOnly() {
      return equals(new Select(new OneRow(), items));
    }

    @Override
    public <R> R accept(QueryVisitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /**
   * GROUP BY: one set of keys, or the several of ROLLUP, CUBE and GROUPING SETS.
   *
   * @param isPiped whether it is the pipe operator AGGREGATE's, whose keys lead the select list
   */
  record Grouping(List<Expr> keys, @Nullable List<List<Expr>> sets, boolean isPiped) {
    public Grouping(List<Expr> keys, @Nullable List<List<Expr>> sets) {
      this(keys, sets, false);
    }
  }

  /** ORDER BY. SORT BY and CLUSTER BY are the same, since all rows are in one partition. */
  record Ordered(Query input, List<Expr.SortItem> order) implements Query {
    @Override
    public <R> R accept(QueryVisitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** DISTRIBUTE BY, which changes no result. */
  record Distributed(Query input, List<Expr> keys) implements Query {
    @Override
    public <R> R accept(QueryVisitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** LIMIT and OFFSET. */
  record Limited(Query input, @Nullable Expr limit, @Nullable Expr offset) implements Query {
    @Override
    public <R> R accept(QueryVisitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** A set operation. Only a union has more than two inputs. */
  record Combined(SetOperator operator, boolean all, List<Query> inputs, Position position)
      implements Query {
    @Override
    public <R> R accept(QueryVisitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** The set operations. */
  enum SetOperator {
    UNION,
    INTERSECT,
    EXCEPT
  }

  /** WITH. */
  record WithQueries(List<Definition> definitions, boolean recursive, Query body) implements Query {
    @Override
    public <R> R accept(QueryVisitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** One common table expression. */
  record Definition(
      String name,
      List<String> columns,
      Query query,
      @Nullable Integer maxLevels,
      Position position) {}

  /** PIVOT. Each of {@code values} may be aliased, and is a struct if there are several columns. */
  record Pivot(Query input, List<Expr> aggregates, List<Expr> columns, List<Expr> values)
      implements Query {
    @Override
    public <R> R accept(QueryVisitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** UNPIVOT. Each group has one column for each of {@code valueNames}. */
  record Unpivot(
      Query input,
      List<String> valueNames,
      String labelName,
      List<UnpivotGroup> groups,
      boolean keepNulls)
      implements Query {
    @Override
    public <R> R accept(QueryVisitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** The columns that become one row of an UNPIVOT. */
  record UnpivotGroup(List<Expr.Name> columns, @Nullable String label) {}

  /** The pipe operator SET, which replaces one column. */
  record Assigned(Query input, Expr.Name column, Expr value) implements Query {
    @Override
    public <R> R accept(QueryVisitor<R> visitor) {
      return visitor.visit(this);
    }
  }
}
