package dev.tarn.parser;

import dev.tarn.api.Condition;
import dev.tarn.api.SimpleType;
import dev.tarn.parser.ast.Expr;
import dev.tarn.setting.Setting;
import dev.tarn.spi.Checkpoint;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ArithmeticBinaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ArithmeticUnaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.BooleanExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ComparisonContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ExistsContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FunctionArgumentContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LogicalBinaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LogicalNotContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedArgumentExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PredicateContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PredicatedContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ShiftExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SortItemContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ValueExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ValueExpressionDefaultContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WindowSpecContext;

/** Reads expressions, down to their operators and predicates. */
public final class ExpressionBuilder {
  private static final Pattern IN_DOUBLE_QUOTES = Pattern.compile("\\(*\".*\"\\)*", Pattern.DOTALL);

  private final Syntax syntax;
  private final PrimaryBuilder primaries;

  ExpressionBuilder(Syntax syntax, Map<String, WindowSpecContext> windows) {
    this.syntax = syntax;
    this.primaries = new PrimaryBuilder(syntax, this, new WindowBuilder(syntax, this, windows));
  }

  public Expr expression(ExpressionContext node) {
    return condition(node.booleanExpression());
  }

  public List<Expr> expressions(List<ExpressionContext> nodes) {
    return nodes.stream().map(this::expression).toList();
  }

  /** Reads a key to sort or group by, or a column's new value. */
  public Expr key(ExpressionContext node) {
    return likelyColumn(expression(node), node);
  }

  List<Expr> keys(List<ExpressionContext> nodes) {
    return nodes.stream().map(this::key).toList();
  }

  /** Reads the items of a select list, or the keys of a GROUP BY. */
  List<Expr> items(List<NamedExpressionContext> nodes) {
    return nodes.stream().map(node -> aliased(key(node.expression()), node)).toList();
  }

  /**
   * Marks a string in double quotes, in a place where a column is more likely than a constant. A
   * user who has stated what double quotes mean is never second-guessed.
   */
  Expr likelyColumn(Expr value, ParserRuleContext node) {
    if (value instanceof Expr.Constant constant
        && constant.value() instanceof String text
        && syntax.settings().stated(Setting.DOUBLE_QUOTED_IDENTIFIERS.key()).isEmpty()
        && IN_DOUBLE_QUOTES.matcher(node.getText()).matches()) {
      return new Expr.DoubleQuoted(text, Syntax.position(node));
    }
    return value;
  }

  Expr named(NamedExpressionContext node) {
    return aliased(expression(node.expression()), node);
  }

  private Expr aliased(Expr value, NamedExpressionContext node) {
    if (node.name != null) {
      return new Expr.Aliased(value, List.of(syntax.identifier(node.name)));
    }
    return node.identifierList() == null
        ? value
        : new Expr.Aliased(value, syntax.identifiers(node.identifierList()));
  }

  public List<Expr> named(List<NamedExpressionContext> nodes) {
    return nodes.stream().map(this::named).toList();
  }

  List<Expr.SortItem> sortItems(List<SortItemContext> nodes) {
    return nodes.stream()
        .map(
            node ->
                new Expr.SortItem(
                    key(node.expression()),
                    node.DESC() != null,
                    node.nullOrder == null ? node.DESC() == null : node.FIRST() != null))
        .toList();
  }

  Expr argument(FunctionArgumentContext node) {
    NamedArgumentExpressionContext named = node.namedArgumentExpression();
    return named == null
        ? expression(node.expression())
        : new Expr.NamedArgument(syntax.identifier(named.key), expression(named.value));
  }

  public Expr condition(BooleanExpressionContext node) {
    Checkpoint.pass();
    if (node instanceof LogicalNotContext not) {
      return call("not", node, condition(not.booleanExpression()));
    } else if (node instanceof ExistsContext exists) {
      return new Expr.Exists(syntax.queries().query(exists.query()));
    } else if (node instanceof LogicalBinaryContext binary) {
      return chain(binary);
    }
    PredicatedContext predicated = (PredicatedContext) node;
    Expr value = value(predicated.valueExpression());
    return predicated.predicate() == null
        ? value
        : predicate(likelyColumn(value, predicated.valueExpression()), predicated.predicate());
  }

  Expr value(ValueExpressionContext node) {
    if (node instanceof ArithmeticBinaryContext binary) {
      return arithmetic(binary);
    } else if (node instanceof ArithmeticUnaryContext unary) {
      return call(unary.operator.getText(), node, value(unary.valueExpression()));
    } else if (node instanceof ShiftExpressionContext shift) {
      return call(shift.shiftOperator().getText(), node, value(shift.left), value(shift.right));
    } else if (node instanceof ComparisonContext comparison) {
      String operator =
          switch (comparison.comparisonOperator().getText()) {
            case "==" -> "=";
            case "<>" -> "!=";
            case "!>" -> "<=";
            case "!<" -> ">=";
            default -> comparison.comparisonOperator().getText();
          };
      return call(
          operator,
          node,
          likelyColumn(value(comparison.left), comparison.left),
          value(comparison.right));
    }
    return primaries.primary(((ValueExpressionDefaultContext) node).primaryExpression());
  }

  static Expr.Invocation call(String name, ParserRuleContext node, Expr... arguments) {
    return new Expr.Invocation(name, List.of(arguments), Syntax.position(node));
  }

  private Expr arithmetic(ArithmeticBinaryContext node) {
    String operator =
        node.CONCAT_PIPE() != null ? "concat" : node.operator.getText().toLowerCase(Locale.ROOT);
    return new Expr.Invocation(
        operator, List.of(value(node.left), value(node.right)), Syntax.position(node.operator));
  }

  /** Reads a run of one logical operator without recursion, since tools write thousands. */
  private Expr chain(LogicalBinaryContext node) {
    Deque<BooleanExpressionContext> terms = new ArrayDeque<>();
    BooleanExpressionContext rest = node;
    while (rest instanceof LogicalBinaryContext link
        && link.operator.getType() == node.operator.getType()) {
      terms.addFirst(link.right);
      rest = link.left;
    }
    terms.addFirst(rest);
    return balanced(
        node.AND() != null ? "and" : "or", terms.stream().map(this::condition).toList(), node);
  }

  private static Expr balanced(String operator, List<Expr> terms, ParserRuleContext node) {
    if (terms.size() == 1) {
      return terms.get(0);
    }
    int half = (terms.size() + 1) / 2;
    return call(
        operator,
        node,
        balanced(operator, terms.subList(0, half), node),
        balanced(operator, terms.subList(half, terms.size()), node));
  }

  private Expr predicate(Expr value, PredicateContext node) {
    boolean negated = node.errorCapturingNot() != null;
    if (node.NULL() != null || node.UNKNOWN() != null) {
      return call(negated ? "isnotnull" : "isnull", node, value);
    } else if (node.DISTINCT() != null) {
      return negate(!negated, call("<=>", node, value, value(node.right)), node);
    } else if (node.quantifier != null) {
      List<Expr> tests =
          expressions(node.expression()).stream()
              .map(
                  pattern ->
                      negate(
                          negated, call(likeName(node), node, Expr.Tested.SUBJECT, pattern), node))
              .toList();
      if (tests.isEmpty()) {
        throw Syntax.error(
            Condition.INVALID_SQL_SYNTAX,
            "LIKE " + node.quantifier.getText() + " needs at least one pattern.",
            node);
      }
      return new Expr.Tested(value, balanced(node.ALL() != null ? "and" : "or", tests, node));
    }
    return negate(negated, positivePredicate(value, node), node);
  }

  private Expr positivePredicate(Expr value, PredicateContext node) {
    if (node.BETWEEN() != null) {
      return call("between", node, value, value(node.lower), value(node.upper));
    } else if (node.query() != null) {
      List<Expr> values =
          value instanceof Expr.Invocation row && row.name().equals("struct")
              ? row.arguments()
              : List.of(value);
      return new Expr.InQuery(values, syntax.queries().query(node.query()), Syntax.position(node));
    } else if (node.IN() != null) {
      if (node.expression().isEmpty()) {
        throw Syntax.error(Condition.INVALID_SQL_SYNTAX, "IN needs at least one value.", node);
      }
      return new Expr.Invocation(
          "in",
          Stream.concat(Stream.of(value), expressions(node.expression()).stream()).toList(),
          Syntax.position(node));
    } else if (node.TRUE() != null || node.FALSE() != null) {
      return call("<=>", node, value, new Expr.Constant(SimpleType.BOOLEAN, node.TRUE() != null));
    } else if (node.pattern == null) {
      throw Syntax.unsupported(node, "the test " + Syntax.text(node));
    } else if (node.escapeChar != null) {
      return call(
          likeName(node),
          node,
          value,
          value(node.pattern),
          new Expr.Constant(SimpleType.STRING, syntax.string(node.escapeChar)));
    }
    return call(likeName(node), node, value, value(node.pattern));
  }

  private static String likeName(PredicateContext node) {
    return node.RLIKE() != null ? "rlike" : node.ILIKE() != null ? "ilike" : "like";
  }

  private static Expr negate(boolean negated, Expr test, ParserRuleContext node) {
    return negated ? call("not", node, test) : test;
  }
}
