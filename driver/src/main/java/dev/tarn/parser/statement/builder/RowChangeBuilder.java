package dev.tarn.parser.statement.builder;

import dev.tarn.api.Condition;
import dev.tarn.parser.ExpressionBuilder;
import dev.tarn.parser.Grammar;
import dev.tarn.parser.Syntax;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Query;
import dev.tarn.parser.statement.Optimize;
import dev.tarn.parser.statement.RowChange;
import dev.tarn.parser.statement.RowChange.Action;
import dev.tarn.parser.statement.RowChange.Assignment;
import dev.tarn.parser.statement.RowChange.Clause;
import dev.tarn.parser.statement.RowChange.Match;
import dev.tarn.parser.statement.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AssignmentListContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.BooleanExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CtesContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DmlStatementNoWithContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.MatchedActionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.MatchedClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.MergeIntoTableContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.MultipartIdentifierContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NotMatchedActionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NotMatchedBySourceActionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NotMatchedBySourceClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NotMatchedClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.OptionsClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableAliasContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UpdateTableContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WhereClauseContext;
import org.jspecify.annotations.Nullable;

/** Builds UPDATE, DELETE, MERGE and OPTIMIZE. */
final class RowChangeBuilder {
  private final Syntax syntax;
  private final ExpressionBuilder expressions;
  private final Query.@Nullable WithQueries with;

  RowChangeBuilder(Syntax syntax, @Nullable CtesContext ctes) {
    this.syntax = syntax;
    expressions = syntax.expressions();
    with =
        syntax.queries().with(ctes, new Query.OneRow()) instanceof Query.WithQueries defined
            ? defined
            : null;
  }

  Statement build(DmlStatementNoWithContext node) {
    node.getRuleContexts(OptionsClauseContext.class)
        .forEach(options -> Syntax.refuse(options, "options on a table whose rows change"));
    if (node instanceof MergeIntoTableContext merge) {
      return merge(merge);
    }
    Query.TableName target = table(node.getRuleContext(IdentifierReferenceContext.class, 0));
    TableAliasContext alias = node.getRuleContext(TableAliasContext.class, 0);
    WhereClauseContext where = node.getRuleContext(WhereClauseContext.class, 0);
    Expr condition = where == null ? null : condition(where.booleanExpression());
    if (node.getStart().getText().equalsIgnoreCase(Grammar.OPTIMIZE)) {
      Syntax.refuse(alias.strictIdentifier(), "OPTIMIZE with " + alias.getText());
      return new Optimize(target, condition);
    }
    Clause clause =
        node instanceof UpdateTableContext update
            ? new Clause(
                Match.MATCHED,
                condition,
                Action.UPDATE,
                assignments(update.setClause().assignmentList()))
            : new Clause(Match.MATCHED, condition, Action.DELETE, List.of());
    return new RowChange(with, target, alias(alias), null, List.of(clause), false);
  }

  private Statement merge(MergeIntoTableContext node) {
    Query rows =
        node.source != null ? table(node.source) : syntax.queries().query(node.sourceQuery);
    String sourceAlias = alias(node.sourceAlias);
    Query source =
        sourceAlias == null && node.source != null
            ? rows
            : new Query.Renamed(rows, sourceAlias, List.of(), Syntax.position(node.sourceAlias));
    List<Clause> clauses = new ArrayList<>();
    clauses.addAll(
        checked(
            node.matchedClause().stream().map(this::matched).toList(),
            Condition.NON_LAST_MATCHED_CLAUSE_OMIT_CONDITION,
            node));
    clauses.addAll(
        checked(
            node.notMatchedClause().stream().map(this::notMatched).toList(),
            Condition.NON_LAST_NOT_MATCHED_BY_TARGET_CLAUSE_OMIT_CONDITION,
            node));
    clauses.addAll(
        checked(
            node.notMatchedBySourceClause().stream().map(this::notMatchedBySource).toList(),
            Condition.NON_LAST_NOT_MATCHED_BY_SOURCE_CLAUSE_OMIT_CONDITION,
            node));
    if (clauses.isEmpty()) {
      throw Syntax.error(
          Condition.MERGE_WITHOUT_WHEN, "MERGE needs at least one WHEN clause.", node);
    }
    return new RowChange(
        with,
        table(node.target),
        alias(node.targetAlias),
        new RowChange.Source(source, expressions.condition(node.mergeCondition)),
        clauses,
        node.EVOLUTION() != null);
  }

  private static List<Clause> checked(
      List<Clause> ofOneKind, Condition unreachable, ParserRuleContext node) {
    if (ofOneKind.stream()
        .limit(Math.max(0, ofOneKind.size() - 1))
        .anyMatch(clause -> clause.condition() == null)) {
      throw Syntax.error(
          unreachable,
          "Of several WHEN clauses of one kind, only the last can do without a condition.",
          node);
    }
    return ofOneKind;
  }

  private Clause matched(MatchedClauseContext node) {
    MatchedActionContext action = node.matchedAction();
    return new Clause(
        Match.MATCHED,
        condition(node.matchedCond),
        action.DELETE() != null ? Action.DELETE : Action.UPDATE,
        assignments(action.assignmentList()));
  }

  private Clause notMatchedBySource(NotMatchedBySourceClauseContext node) {
    NotMatchedBySourceActionContext action = node.notMatchedBySourceAction();
    return new Clause(
        Match.NOT_MATCHED_BY_SOURCE,
        condition(node.notMatchedBySourceCond),
        action.DELETE() != null ? Action.DELETE : Action.UPDATE,
        assignments(action.assignmentList()));
  }

  private Clause notMatched(NotMatchedClauseContext node) {
    NotMatchedActionContext action = node.notMatchedAction();
    List<MultipartIdentifierContext> columns =
        action.columns == null ? List.of() : action.columns.multipartIdentifier();
    if (columns.size() != action.expression().size()) {
      throw Syntax.error(
          Condition.INSERT_COLUMN_ARITY_MISMATCH,
          "INSERT lists %d column(s), but has %d value(s)."
              .formatted(columns.size(), action.expression().size()),
          action);
    }
    return new Clause(
        Match.NOT_MATCHED_BY_TARGET,
        condition(node.notMatchedCond),
        Action.INSERT,
        IntStream.range(0, columns.size())
            .mapToObj(i -> assignment(columns.get(i), action.expression(i)))
            .toList());
  }

  private List<Assignment> assignments(@Nullable AssignmentListContext list) {
    return list == null
        ? List.of()
        : list.assignment().stream().map(node -> assignment(node.key, node.value)).toList();
  }

  private Assignment assignment(MultipartIdentifierContext target, ExpressionContext value) {
    return new Assignment(
        new Expr.Name(syntax.name(target), Syntax.position(target)), expressions.key(value));
  }

  private @Nullable Expr condition(@Nullable BooleanExpressionContext node) {
    return node == null ? null : expressions.condition(node);
  }

  private Query.TableName table(IdentifierReferenceContext node) {
    return new Query.TableName(
        syntax.name(node), syntax.mayAskAboutFiles(node), Syntax.position(node));
  }

  private @Nullable String alias(TableAliasContext node) {
    if (node.identifierList() != null) {
      throw Syntax.error(
          Condition.COLUMN_ALIASES_NOT_ALLOWED,
          "The alias of a table cannot rename its columns here. Use a sub-query.",
          node);
    }
    return node.strictIdentifier() == null ? null : syntax.identifier(node.strictIdentifier());
  }
}
