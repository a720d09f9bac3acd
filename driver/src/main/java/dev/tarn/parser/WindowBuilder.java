package dev.tarn.parser;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.expression.Window;
import dev.tarn.parser.ast.Expr;
import java.util.Map;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FrameBoundContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WindowDefContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WindowFrameContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WindowRefContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WindowSpecContext;

/** Reads OVER clauses, and replaces the names of a WINDOW clause by their definitions. */
final class WindowBuilder {
  private final Syntax syntax;
  private final ExpressionBuilder expressions;
  private final Map<String, WindowSpecContext> named;

  WindowBuilder(
      Syntax syntax, ExpressionBuilder expressions, Map<String, WindowSpecContext> named) {
    this.syntax = syntax;
    this.expressions = expressions;
    this.named = named;
  }

  Expr.Over window(WindowSpecContext node) {
    WindowSpecContext definition = node;
    for (int steps = 0; definition instanceof WindowRefContext reference; steps++) {
      String name = syntax.identifier(reference.name);
      definition = named.get(name);
      if (definition == null || steps > named.size()) {
        throw Syntax.error(
            Condition.MISSING_WINDOW_SPECIFICATION,
            "No WINDOW clause defines " + Quoting.name(name) + ".",
            node);
      }
    }
    WindowDefContext window = (WindowDefContext) definition;
    return new Expr.Over(
        expressions.keys(window.partition),
        expressions.sortItems(window.sortItem()),
        window.windowFrame() == null ? null : frame(window.windowFrame()));
  }

  private Expr.Frame frame(WindowFrameContext node) {
    return new Expr.Frame(
        node.ROWS() != null,
        bound(node.start),
        node.end == null ? new Expr.Bound(Window.Edge.CURRENT_ROW, null) : bound(node.end));
  }

  private Expr.Bound bound(FrameBoundContext node) {
    boolean before = node.PRECEDING() != null;
    if (node.expression() != null) {
      return new Expr.Bound(
          before ? Window.Edge.PRECEDING : Window.Edge.FOLLOWING,
          expressions.expression(node.expression()));
    } else if (node.UNBOUNDED() != null) {
      return new Expr.Bound(
          before ? Window.Edge.UNBOUNDED_PRECEDING : Window.Edge.UNBOUNDED_FOLLOWING, null);
    }
    return new Expr.Bound(Window.Edge.CURRENT_ROW, null);
  }
}
