package dev.tarn.parser;

import static dev.tarn.parser.ExpressionBuilder.call;

import dev.tarn.api.Condition;
import dev.tarn.api.SimpleType;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AliasedQueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AliasedRelationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ErrorCapturingIdentifierContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FromClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FunctionTableArgumentContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InlineTableContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InlineTableDefault2Context;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.JoinCriteriaContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.JoinPostfixContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.JoinRelationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.JoinTypeContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.JsonTableRelationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LateralViewContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PivotClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PivotValueContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RelationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RelationExtensionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RelationPrimaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SampleByBucketContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SampleByPercentileContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SampleByRowsContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SampleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableAliasContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableFunctionCallContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableFunctionCallWithTrailingClausesContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableNameContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableValuedFunctionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TemporalClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TemporalTableIdentifierReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnnestTableContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnpivotAliasContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnpivotClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnpivotColumnContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnpivotMultiValueColumnClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnpivotSingleValueColumnClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.VersionContext;
import org.jspecify.annotations.Nullable;

/** Reads the FROM clause. */
final class RelationBuilder {
  private final Syntax syntax;
  private final ExpressionBuilder expressions;

  /** A sub-query in FROM sees the named windows of the query around it. */
  private final QueryBuilder queries;

  RelationBuilder(Syntax syntax, ExpressionBuilder expressions, QueryBuilder queries) {
    this.syntax = syntax;
    this.queries = queries;
    this.expressions = expressions;
  }

  /** A comma binds as tightly as JOIN, so a later ON sees the tables before the comma. */
  Query from(FromClauseContext node) {
    Query result = relation(node.relation(0));
    for (RelationContext next : node.relation().subList(1, node.relation().size())) {
      result =
          extend(
              new Query.Join(
                  result,
                  primary(next.relationPrimary()),
                  Query.JoinKind.INNER,
                  next.LATERAL() != null,
                  false,
                  null,
                  List.of(),
                  Syntax.position(next)),
              next);
    }
    result = lateralViews(result, node.lateralView());
    if (node.pivotClause() != null) {
      result = pivot(result, node.pivotClause());
    }
    return node.unpivotClause() == null ? result : unpivot(result, node.unpivotClause());
  }

  Query lateralViews(Query input, List<LateralViewContext> views) {
    Query result = input;
    for (LateralViewContext view : views) {
      Expr.Invocation generator =
          new Expr.Invocation(
              String.join(".", syntax.name(view.qualifiedName())).toLowerCase(Locale.ROOT),
              expressions.expressions(view.expression()),
              Syntax.position(view.qualifiedName()));
      result =
          new Query.LateralView(
              result,
              generator,
              view.OUTER() != null,
              syntax.identifier(view.tblName),
              syntax.identifiers(view.colName));
    }
    return result;
  }

  Query values(InlineTableContext node) {
    List<List<Expr>> rows =
        expressions.expressions(node.expression()).stream()
            .map(
                row ->
                    row instanceof Expr.Invocation tuple && tuple.name().equals("struct")
                        ? tuple.arguments()
                        : List.of(row))
            .toList();
    return alias(new Query.ValueRows(rows, Syntax.position(node)), node.tableAlias());
  }

  Query join(Query left, JoinRelationContext node) {
    if (node.ASOF() != null) {
      throw Syntax.unsupported(node, "ASOF JOIN");
    }
    JoinPostfixContext postfix = node.joinPostfix();
    Syntax.refuse(postfix == null ? null : postfix.nearestByClause(), "NEAREST BY");
    JoinCriteriaContext criteria = postfix == null ? null : postfix.joinCriteria();
    if (node.NATURAL() != null && (node.LATERAL() != null || node.joinType().CROSS() != null)) {
      throw Syntax.error(
          Condition.INCOMPATIBLE_JOIN_TYPES, "A NATURAL join cannot be LATERAL or CROSS.", node);
    }
    Expr condition =
        criteria == null || criteria.booleanExpression() == null
            ? null
            : expressions.condition(criteria.booleanExpression());
    return new Query.Join(
        left,
        primary(node.right),
        kind(node.joinType()),
        node.LATERAL() != null,
        node.NATURAL() != null,
        condition,
        criteria == null ? List.of() : syntax.identifiers(criteria.identifierList()),
        Syntax.position(node));
  }

  Query pivot(Query input, PivotClauseContext node) {
    List<Expr> columns =
        node.pivotColumn().identifiers.stream()
            .<Expr>map(column -> new Expr.Name(syntax.parts(column), Syntax.position(column)))
            .toList();
    List<Expr> values = new ArrayList<>();
    for (PivotValueContext value : node.pivotValues) {
      Expr constant = expressions.expression(value.expression());
      values.add(
          value.errorCapturingIdentifier() == null
              ? constant
              : new Expr.Aliased(
                  constant, List.of(syntax.identifier(value.errorCapturingIdentifier()))));
    }
    return alias(
        new Query.Pivot(
            input, expressions.named(node.aggregates.namedExpression()), columns, values),
        node.errorCapturingIdentifier());
  }

  Query unpivot(Query input, UnpivotClauseContext node) {
    boolean keepNulls = node.nullOperator != null && node.nullOperator.INCLUDE() != null;
    UnpivotSingleValueColumnClauseContext single = node.operator.unpivotSingleValueColumnClause();
    UnpivotMultiValueColumnClauseContext multiple = node.operator.unpivotMultiValueColumnClause();
    Query unpivot =
        single != null
            ? new Query.Unpivot(
                input,
                List.of(syntax.identifier(single.unpivotValueColumn())),
                syntax.identifier(single.unpivotNameColumn()),
                single.unpivotColumns.stream()
                    .map(column -> group(List.of(column.unpivotColumn()), column.unpivotAlias()))
                    .toList(),
                keepNulls)
            : new Query.Unpivot(
                input,
                syntax.identifiers(multiple.unpivotValueColumns),
                syntax.identifier(multiple.unpivotNameColumn()),
                multiple.unpivotColumnSets.stream()
                    .map(set -> group(set.unpivotColumns, set.unpivotAlias()))
                    .toList(),
                keepNulls);
    return alias(unpivot, node.errorCapturingIdentifier());
  }

  Query sample(Query input, @Nullable SampleContext node) {
    if (node == null) {
      return input;
    } else if (node.sampleMethod() instanceof SampleByRowsContext rows) {
      return new Query.Limited(input, expressions.expression(rows.expression()), null);
    }
    double fraction;
    if (node.sampleMethod() instanceof SampleByPercentileContext percent) {
      fraction =
          (percent.negativeSign == null ? 0.01 : -0.01)
              * (percent.integerValue() != null
                  ? syntax.integer(percent.integerValue())
                  : Double.parseDouble(percent.DECIMAL_VALUE().getText()));
    } else if (node.sampleMethod() instanceof SampleByBucketContext bucket && bucket.ON() == null) {
      fraction = (double) syntax.integer(bucket.numerator) / syntax.integer(bucket.denominator);
    } else {
      throw Syntax.unsupported(node, "this form of TABLESAMPLE. Give rows or a percentage");
    }
    if (!(fraction >= 0 && fraction <= 1)) {
      throw Syntax.error(
          Condition.INVALID_TABLESAMPLE_FRACTION,
          "A sample must be from 0 to 100 percent of its table.",
          node);
    }
    if ((node.seed != null || node.SYSTEM() != null) && fraction > 0 && fraction < 1) {
      throw Syntax.unsupported(
          node,
          "TABLESAMPLE with REPEATABLE or SYSTEM, whose rows depend on how Spark splits files");
    }
    return new Query.Where(
        input, call("<", node, call("rand", node), new Expr.Constant(SimpleType.DOUBLE, fraction)));
  }

  private Query.UnpivotGroup group(
      List<UnpivotColumnContext> columns, @Nullable UnpivotAliasContext alias) {
    return new Query.UnpivotGroup(
        columns.stream()
            .map(
                column ->
                    new Expr.Name(
                        syntax.name(column.multipartIdentifier()), Syntax.position(column)))
            .toList(),
        alias == null ? null : syntax.identifier(alias.errorCapturingIdentifier()));
  }

  private Query relation(RelationContext node) {
    return extend(primary(node.relationPrimary()), node);
  }

  private Query extend(Query input, RelationContext node) {
    Query result = input;
    for (RelationExtensionContext extension : node.relationExtension()) {
      Syntax.refuse(extension.binByClause(), "BIN BY");
      result =
          extension.joinRelation() != null
              ? join(result, extension.joinRelation())
              : extension.pivotClause() != null
                  ? pivot(result, extension.pivotClause())
                  : unpivot(result, extension.unpivotClause());
    }
    return result;
  }

  private static Query.JoinKind kind(JoinTypeContext type) {
    if (type.SEMI() != null) {
      return Query.JoinKind.SEMI;
    } else if (type.ANTI() != null) {
      return Query.JoinKind.ANTI;
    } else if (type.FULL() != null) {
      return Query.JoinKind.FULL;
    }
    return type.LEFT() != null
        ? Query.JoinKind.LEFT
        : type.RIGHT() != null ? Query.JoinKind.RIGHT : Query.JoinKind.INNER;
  }

  private Query primary(RelationPrimaryContext node) {
    if (node instanceof TableNameContext table) {
      return table(table);
    } else if (node instanceof AliasedQueryContext nested) {
      Syntax.refuse(nested.watermarkClause(), "WATERMARK");
      return sample(rename(queries.query(nested.query()), nested.tableAlias()), nested.sample());
    } else if (node instanceof AliasedRelationContext nested) {
      Syntax.refuse(nested.watermarkClause(), "WATERMARK");
      return sample(alias(relation(nested.relation()), nested.tableAlias()), nested.sample());
    } else if (node instanceof InlineTableDefault2Context values) {
      return values(values.inlineTable());
    } else if (node instanceof TableValuedFunctionContext function) {
      return function(function.tableFunctionCallWithTrailingClauses());
    } else if (node instanceof UnnestTableContext table) {
      List<Expr> arguments = new ArrayList<>(expressions.expressions(table.unnest().expression()));
      arguments.add(0, new Expr.Constant(SimpleType.BOOLEAN, table.unnest().ORDINALITY() != null));
      return alias(
          new Query.TableFunction(
              new Expr.Invocation(Query.TableFunction.UNNEST, arguments, Syntax.position(node))),
          table.unnest().tableAlias());
    }
    throw Syntax.unsupported(
        node,
        node instanceof JsonTableRelationContext
            ? "JSON_TABLE. Use inline with from_json"
            : "streams and CHANGES");
  }

  private Query table(TableNameContext node) {

    Syntax.refuse(node.watermarkClause(), "WATERMARK");
    TemporalTableIdentifierReferenceContext reference = node.temporalTableIdentifierReference();
    if (reference.getChildCount() > 1) {
      throw Syntax.error(
          Condition.UNSUPPORTED_FEATURE,
          "Tarn does not support @ after a table's name. Use VERSION AS OF or TIMESTAMP AS OF.",
          node);
    }
    return sample(
        alias(
            new Query.TableName(
                syntax.name(reference.identifierReference()),
                syntax.mayAskAboutFiles(node),
                node.temporalClause() == null ? null : past(node.temporalClause()),
                node.optionsClause() == null
                    ? Map.of()
                    : new PropertyLists(syntax).properties(node.optionsClause().options),
                Syntax.position(node)),
            node.tableAlias()),
        node.sample());
  }

  private Query.TableName.Past past(TemporalClauseContext node) {
    VersionContext version = node.version();
    if (version == null) {
      return new Query.TableName.Past(null, syntax.expressions().value(node.timestamp));
    }
    return new Query.TableName.Past(
        version.stringLit() == null ? version.getText() : syntax.string(version.stringLit()), null);
  }

  private Query function(TableFunctionCallWithTrailingClausesContext node) {
    Syntax.refuse(node.watermarkClause(), "WATERMARK");
    Syntax.refuse(node.identifiedByClause(), "IDENTIFIED BY");
    TableFunctionCallContext call = node.tableFunctionCall();
    List<Expr> arguments = new ArrayList<>();
    for (FunctionTableArgumentContext argument : call.functionTableArgument()) {
      Syntax.refuse(argument.functionTableReferenceArgument(), "a table as a function's argument");
      arguments.add(expressions.argument(argument.functionArgument()));
    }
    return alias(
        new Query.TableFunction(
            new Expr.Invocation(
                PrimaryBuilder.functionName(syntax, call.funcName),
                arguments,
                Syntax.position(node))),
        node.tableAlias());
  }

  private Query alias(Query input, @Nullable ErrorCapturingIdentifierContext name) {
    return name == null
        ? input
        : new Query.Renamed(input, syntax.identifier(name), List.of(), Syntax.position(name));
  }

  private Query alias(Query input, TableAliasContext alias) {
    return alias.strictIdentifier() == null ? input : rename(input, alias);
  }

  private Query rename(Query input, TableAliasContext alias) {
    return new Query.Renamed(
        input,
        alias.strictIdentifier() == null ? null : syntax.identifier(alias.strictIdentifier()),
        syntax.identifiers(alias.identifierList()),
        Syntax.position(alias));
  }
}
