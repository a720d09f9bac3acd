package dev.tarn.engine.spark.emit;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.expression.Aggregation;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.ExpressionVisitor;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Lambda;
import dev.tarn.expression.Literal;
import dev.tarn.expression.Operation;
import dev.tarn.expression.SortKey;
import dev.tarn.expression.SparkSql;
import dev.tarn.expression.Subquery;
import dev.tarn.expression.Window;
import dev.tarn.function.Declaration;
import dev.tarn.function.registry.Functions;
import dev.tarn.spi.Checkpoint;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** Writes expressions, each as a primary expression that needs no parentheses. */
final class ValueWriter implements ExpressionVisitor<List<String>, String> {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$(\\d+|type|\\$)");
  private static final Set<String> CONNECTIVES = Set.of("and", "or");

  private final Function<RelNode, String> queries;

  ValueWriter(Function<RelNode, String> queries) {
    this.queries = queries;
  }

  /** Returns the SQL for an expression over a row with these column names. */
  String write(RexNode node, List<String> row) {
    return dispatch(node, row);
  }

  @Override
  public String visit(RexInputRef field, List<String> row) {
    return row.get(field.getIndex());
  }

  @Override
  public String visit(ColumnRef column, List<String> row) {
    return column.id();
  }

  @Override
  public String visit(Literal literal, List<String> row) {
    return Literals.of(literal.dataType(), literal.value());
  }

  @Override
  public String visit(Operation operation, List<String> row) {
    String template = operation.implementation().sparkTemplate();
    if (Expressions.isConstant(operation)) {
      return constant(operation);
    } else if (template == null) {
      throw Condition.NOT_SUPPORTED.error(
          "Spark cannot compute "
              + Quoting.name(operation.name())
              + " here. Run the statement after SET tarn.engine = duckdb.");
    } else if (CONNECTIVES.contains(operation.name())) {
      StringJoiner chain =
          new StringJoiner(" " + operation.name().toUpperCase(Locale.ROOT) + " ", "(", ")");
      addToChain(operation, operation.name(), row, chain);
      return chain.toString();
    }
    List<String> operands =
        operation.getOperands().stream().map(operand -> write(operand, row)).toList();
    return PLACEHOLDER
        .matcher(template)
        .replaceAll(
            placeholder ->
                Matcher.quoteReplacement(
                    switch (placeholder.group(1)) {
                      case "$" -> "$";
                      case "type" -> SparkSql.type(operation.dataType());
                      default -> operands.get(Integer.parseInt(placeholder.group(1)));
                    }));
  }

  @Override
  public String visit(Subquery subquery, List<String> row) {
    String query = "(" + queries.apply(subquery.query()) + ")";
    return switch (subquery.form()) {
      case SCALAR -> query;
      case EXISTS -> "(EXISTS " + query + ")";
      case IN -> "((" + list(subquery.getOperands(), row) + ") IN " + query + ")";
    };
  }

  @Override
  public String visit(Aggregation call, List<String> row) {
    Aggregation.Modifiers modifiers = call.modifiers();
    StringBuilder sql =
        new StringBuilder(Quoting.name(call.function()))
            .append(modifiers.distinct() ? "(DISTINCT " : "(")
            .append(list(call.arguments(), row))
            .append(')');
    if (!modifiers.order().isEmpty()) {
      sql.append(" WITHIN GROUP (").append(orderBy(modifiers.order(), row)).append(')');
    }
    if (modifiers.filter() != null) {
      sql.append(" FILTER (WHERE ").append(write(modifiers.filter(), row)).append(')');
    }
    if (modifiers.nulls() != Aggregation.Nulls.UNSTATED) {
      sql.append(' ').append(modifiers.nulls()).append(" NULLS");
    }
    if (modifiers.window() != null) {
      sql.append(" OVER ").append(window(call.function(), modifiers.window(), row));
    }
    return SparkSql.cast(sql.toString(), call.dataType());
  }

  @Override
  public String visit(Lambda lambda, List<String> row) {
    String variables = list(lambda.parameters(), row);
    return (lambda.parameters().size() == 1 ? variables : "(" + variables + ")")
        + " -> "
        + write(lambda.body(), row);
  }

  static String sortKey(String value, boolean descending, boolean nullsFirst) {
    return value + (descending ? " DESC" : " ASC") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
  }

  private String list(List<? extends RexNode> nodes, List<String> row) {
    return nodes.stream().map(node -> write(node, row)).collect(Collectors.joining(", "));
  }

  /** Spark's parser overflows its stack on a long chain that is written with parentheses. */
  private void addToChain(RexNode node, String connective, List<String> row, StringJoiner chain) {
    if (node instanceof Operation operation && operation.name().equals(connective)) {
      operation.getOperands().forEach(operand -> addToChain(operand, connective, row, chain));
    } else {
      chain.add(write(node, row));
    }
  }

  /** A constant that fails may lie in a branch that is never taken. */
  private static String constant(Operation operation) {
    try {
      return Literals.of(operation.dataType(), Expressions.evaluate(operation));
    } catch (TarnException e) {
      Checkpoint.pass();
      return SparkSql.cast(SparkSql.failure(e), operation.dataType());
    }
  }

  private String window(String function, Window window, List<String> row) {
    StringJoiner clauses = new StringJoiner(" ", "(", ")");
    if (!window.partition().isEmpty()) {
      clauses.add("PARTITION BY " + list(window.partition(), row));
    }
    if (!window.order().isEmpty()) {
      clauses.add(orderBy(window.order(), row));
    }
    boolean hasOwnFrame =
        Functions.find(function).orElseThrow().role() == Declaration.Role.WINDOW
            && !function.equals("nth_value");
    Window.Frame frame = window.frame();
    if (!hasOwnFrame && (frame.countsRows() || !window.order().isEmpty())) {
      clauses.add(frame.countsRows() ? "ROWS" : "RANGE");
      clauses.add("BETWEEN " + bound(frame.start()) + " AND " + bound(frame.end()));
    }
    return clauses.toString();
  }

  private String bound(Window.Bound bound) {
    String edge = bound.edge().name().replace('_', ' ');
    return bound.offset() == null ? edge : write(bound.offset(), List.of()) + " " + edge;
  }

  private String orderBy(List<SortKey> keys, List<String> row) {
    return keys.stream()
        .map(key -> sortKey(write(key.expression(), row), key.descending(), key.nullsFirst()))
        .collect(Collectors.joining(", ", "ORDER BY ", ""));
  }
}
