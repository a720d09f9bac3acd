package dev.tarn.parser;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Position;
import dev.tarn.parser.ast.Query;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AggregationClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CtesContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FromClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FromStatementBodyContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FromStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FromStmtContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.HavingClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InlineTableDefault1Context;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedWindowContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.OperatorPipeRightSideContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.OperatorPipeSetAssignmentSeqContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.OperatorPipeStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QualifyClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryOrganizationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryPrimaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryPrimaryDefaultContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryTermContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryTermDefaultContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RegularQuerySpecificationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SelectClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SetOperationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SetQuantifierContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SubqueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WhereClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WindowClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WindowSpecContext;
import org.jspecify.annotations.Nullable;

/** Reads queries: their WITH, set operations, select lists and the clauses around those. */
public final class QueryBuilder {
  private final Syntax syntax;
  private final ExpressionBuilder expressions;
  private final RelationBuilder relations;

  QueryBuilder(Syntax syntax) {
    this(syntax, Map.of());
  }

  private QueryBuilder(Syntax syntax, Map<String, WindowSpecContext> windows) {
    this.syntax = syntax;
    this.expressions = new ExpressionBuilder(syntax, windows);
    this.relations = new RelationBuilder(syntax, expressions, this);
  }

  public Query query(QueryContext node) {
    QueryBuilder inner = withWindows(node.queryOrganization().windowClause());
    return with(
        node.ctes(), inner.organize(inner.term(node.queryTerm()), node.queryOrganization()));
  }

  /** Puts a query under a WITH clause, if there is one. */
  public Query with(@Nullable CtesContext ctes, Query body) {
    if (ctes == null) {
      return body;
    }
    List<Query.Definition> definitions =
        ctes.namedQuery().stream()
            .map(
                named ->
                    new Query.Definition(
                        syntax.identifier(named.name),
                        syntax.identifiers(named.columnAliases),
                        query(named.query()),
                        named.integerValue() == null ? null : syntax.integer(named.integerValue()),
                        Syntax.position(named)))
            .toList();
    return new Query.WithQueries(definitions, ctes.RECURSIVE() != null, body);
  }

  /** Reads one branch of a statement that starts with FROM, such as a multi-table INSERT. */
  public Query fromFirst(FromClauseContext from, FromStatementBodyContext body) {
    Syntax.refuse(body.transformClause(), "TRANSFORM with a script");
    QueryBuilder inner =
        withWindows(body.queryOrganization().windowClause()).withWindows(body.windowClause());
    Query input =
        inner.where(
            relations.lateralViews(relations.from(from), body.lateralView()), body.whereClause());
    return inner.organize(
        inner.select(
            input,
            body.selectClause(),
            body.aggregationClause(),
            body.havingClause(),
            body.qualifyClause()),
        body.queryOrganization());
  }

  /** A WINDOW clause hides all those around it. */
  private QueryBuilder withWindows(@Nullable WindowClauseContext clause) {
    if (clause == null) {
      return this;
    }
    Map<String, WindowSpecContext> all = new HashMap<>();
    for (NamedWindowContext window : clause.namedWindow()) {
      if (all.put(syntax.identifier(window.name), window.windowSpec()) != null) {
        throw Syntax.error(
            Condition.INVALID_SQL_SYNTAX,
            "The window " + Quoting.name(syntax.identifier(window.name)) + " is defined twice.",
            window);
      }
    }
    return new QueryBuilder(syntax, all);
  }

  private Query term(QueryTermContext node) {
    if (node instanceof SetOperationContext operation) {
      return combine(operation);
    } else if (node instanceof OperatorPipeStatementContext pipe) {
      OperatorPipeRightSideContext step = pipe.operatorPipeRightSide();
      if (step.queryOrganization() != null && step.queryOrganization().windowClause() != null) {
        throw Syntax.error(
            Condition.UNSUPPORTED_FEATURE,
            "Of the pipe operators, only SELECT takes a WINDOW clause.",
            step);
      }
      return withWindows(step.windowClause()).pipe(term(pipe.left), step);
    }
    return primary(((QueryTermDefaultContext) node).queryPrimary());
  }

  private Query combine(SetOperationContext node) {
    Deque<QueryTermContext> terms = new ArrayDeque<>(List.of(node.right));
    QueryTermContext rest = node.left;
    while (node.UNION() != null
        && isAll(node.setQuantifier())
        && rest instanceof SetOperationContext link
        && link.UNION() != null
        && isAll(link.setQuantifier())) {
      terms.addFirst(link.right);
      rest = link.left;
    }
    terms.addFirst(rest);
    return new Query.Combined(
        setOperator(node.operator.getText()),
        isAll(node.setQuantifier()),
        terms.stream().map(this::term).toList(),
        Syntax.position(node.operator));
  }

  private static Query.SetOperator setOperator(String word) {
    return word.equalsIgnoreCase("MINUS")
        ? Query.SetOperator.EXCEPT
        : Query.SetOperator.valueOf(word.toUpperCase(Locale.ROOT));
  }

  private static boolean isAll(@Nullable SetQuantifierContext quantifier) {
    return quantifier != null && quantifier.ALL() != null;
  }

  private Query primary(QueryPrimaryContext node) {
    if (node instanceof SubqueryContext nested) {
      return query(nested.query());
    } else if (node instanceof TableContext table) {
      return new Query.TableName(
          syntax.name(table.identifierReference()),
          syntax.mayAskAboutFiles(table),
          Syntax.position(table.identifierReference()));
    } else if (node instanceof InlineTableDefault1Context values) {
      return relations.values(values.inlineTable());
    } else if (node instanceof FromStmtContext from) {
      FromStatementContext statement = from.fromStatement();
      List<Query> bodies =
          statement.fromStatementBody().stream()
              .map(body -> fromFirst(statement.fromClause(), body))
              .toList();
      return bodies.isEmpty()
          ? relations.from(statement.fromClause())
          : bodies.size() == 1
              ? bodies.get(0)
              : new Query.Combined(Query.SetOperator.UNION, true, bodies, Syntax.position(node));
    } else if (((QueryPrimaryDefaultContext) node).querySpecification()
        instanceof RegularQuerySpecificationContext select) {
      return withWindows(select.windowClause()).specification(select);
    }
    throw Syntax.unsupported(node, "TRANSFORM with a script");
  }

  private Query specification(RegularQuerySpecificationContext node) {
    Query from = node.fromClause() == null ? new Query.OneRow() : relations.from(node.fromClause());
    return select(
        where(relations.lateralViews(from, node.lateralView()), node.whereClause()),
        node.selectClause(),
        node.aggregationClause(),
        node.havingClause(),
        node.qualifyClause());
  }

  private Query where(Query input, @Nullable WhereClauseContext clause) {
    return clause == null
        ? input
        : new Query.Where(input, expressions.condition(clause.booleanExpression()));
  }

  /** Hints are left out: they choose among plans that give the same rows. */
  private Query select(
      Query input,
      SelectClauseContext select,
      @Nullable AggregationClauseContext groups,
      @Nullable HavingClauseContext having,
      @Nullable QualifyClauseContext qualify) {
    return new Query.Select(
        input,
        expressions.items(select.namedExpressionSeq().namedExpression()),
        select.setQuantifier() != null && !isAll(select.setQuantifier()),
        groups == null ? null : new GroupingBuilder(expressions).grouping(groups),
        having == null ? null : expressions.condition(having.booleanExpression()),
        qualify == null ? null : expressions.condition(qualify.booleanExpression()));
  }

  private Query organize(Query input, QueryOrganizationContext node) {
    boolean arranges = !node.sort.isEmpty() || !node.distributeBy.isEmpty();
    if ((!node.order.isEmpty() && (arranges || !node.clusterBy.isEmpty()))
        || (arranges && !node.clusterBy.isEmpty())) {
      throw Syntax.error(
          Condition.UNSUPPORTED_FEATURE,
          "ORDER BY and CLUSTER BY cannot be combined with each other, with SORT BY or with"
              + " DISTRIBUTE BY.",
          node);
    }
    List<Expr.SortItem> order = new ArrayList<>(expressions.sortItems(node.sortItem()));
    expressions.keys(node.clusterBy).forEach(key -> order.add(new Expr.SortItem(key, false, true)));
    Query result = order.isEmpty() ? input : new Query.Ordered(input, order);
    if (!node.distributeBy.isEmpty()) {
      result = new Query.Distributed(result, expressions.expressions(node.distributeBy));
    }
    if (node.limit == null && node.offset == null) {
      return result;
    }
    return new Query.Limited(
        result,
        node.limit == null ? null : expressions.expression(node.limit),
        node.offset == null ? null : expressions.expression(node.offset));
  }

  private Query pipe(Query input, OperatorPipeRightSideContext step) {
    Position position = Syntax.position(step);
    Syntax.refuse(step.binByClause(), "BIN BY");
    if (step.selectClause() != null) {
      return select(input, step.selectClause(), step.aggregationClause(), null, null);
    } else if (step.EXTEND() != null) {
      if (expressions.items(step.extendList.namedExpression()).stream()
          .anyMatch(Expr.Star.class::isInstance)) {
        throw Syntax.error(
            Condition.INVALID_USAGE_OF_STAR_OR_REGEX,
            "The pipe operator EXTEND takes no star.",
            step);
      }
      return new Query.Select(
          input,
          Stream.concat(
                  Stream.of(Expr.Star.ALL),
                  expressions.items(step.extendList.namedExpression()).stream())
              .toList());
    } else if (step.SET() != null) {
      return assignments(input, step.operatorPipeSetAssignmentSeq());
    } else if (step.DROP() != null) {
      return new Query.Select(
          input,
          List.of(
              new Expr.Star(
                  List.of(),
                  step.multipartIdentifierList().multipartIdentifier().stream()
                      .map(syntax::name)
                      .toList(),
                  position)));
    } else if (step.AS() != null) {
      return new Query.Renamed(
          input, syntax.identifier(step.errorCapturingIdentifier()), List.of(), position);
    } else if (step.whereClause() != null) {
      return where(input, step.whereClause());
    } else if (step.pivotClause() != null) {
      return relations.pivot(input, step.pivotClause());
    } else if (step.unpivotClause() != null) {
      return relations.unpivot(input, step.unpivotClause());
    } else if (step.sample() != null) {
      return relations.sample(input, step.sample());
    } else if (step.joinRelation() != null) {
      return relations.join(input, step.joinRelation());
    } else if (step.operator != null) {
      return new Query.Combined(
          setOperator(step.operator.getText()),
          isAll(step.setQuantifier()),
          List.of(input, primary(step.right)),
          position);
    } else if (step.AGGREGATE() != null) {
      return aggregate(input, step);
    } else if (step.queryOrganization() == null) {
      throw Syntax.unsupported(step, "the pipe operator " + step.getStart().getText());
    }
    QueryOrganizationContext clauses = step.queryOrganization();
    if (Stream.of(
                !clauses.order.isEmpty(),
                !clauses.sort.isEmpty(),
                !clauses.distributeBy.isEmpty(),
                !clauses.clusterBy.isEmpty(),
                clauses.limit != null || clauses.offset != null)
            .filter(given -> given)
            .count()
        > 1) {
      throw Syntax.error(
          Condition.MULTIPLE_QUERY_RESULT_CLAUSES_WITH_PIPE_OPERATORS,
          "A pipe operator takes one clause. Put |> before the next.",
          step);
    }
    // Unlike a clause, the operator sees only the result of the select list before it.
    return organize(
        input instanceof Query.Select ? new Query.Select(input, List.of(Expr.Star.ALL)) : input,
        step.queryOrganization());
  }

  private Query assignments(Query input, OperatorPipeSetAssignmentSeqContext node) {
    if (!node.DOT().isEmpty()) {
      throw Syntax.error(
          Condition.INVALID_SQL_SYNTAX, "The pipe operator SET takes names without dots.", node);
    }
    Query result = input;
    for (int i = 0; i < node.ident.size(); i++) {
      result =
          new Query.Assigned(
              result,
              new Expr.Name(
                  List.of(syntax.identifier(node.ident.get(i))),
                  Syntax.position(node.ident.get(i))),
              expressions.expression(node.expression(i)));
    }
    return result;
  }

  /** The keys come first in the result, and a number among them is a column of the input. */
  private Query aggregate(Query input, OperatorPipeRightSideContext step) {
    Query.Grouping written =
        step.aggregationClause() == null
            ? new Query.Grouping(List.of(), null)
            : new GroupingBuilder(expressions).grouping(step.aggregationClause());
    if (written.sets() != null) {
      throw Syntax.error(
          Condition.UNSUPPORTED_FEATURE,
          "The pipe operator AGGREGATE takes no grouping sets.",
          step);
    }
    List<Expr> keys =
        written.keys().stream()
            .map(
                key ->
                    key instanceof Expr.Constant constant
                            && constant.type() == SimpleType.INT
                            && constant.value() instanceof Integer number
                        ? new Expr.Ordinal(number)
                        : key)
            .toList();
    List<Expr> items = new ArrayList<>(keys);
    if (step.namedExpressionSeq() != null) {
      items.addAll(expressions.named(step.namedExpressionSeq().namedExpression()));
    }
    return new Query.Select(input, items, false, new Query.Grouping(keys, null, true), null, null);
  }
}
