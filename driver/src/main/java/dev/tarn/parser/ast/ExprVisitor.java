package dev.tarn.parser.ast;

/** One method for each kind of expression, so that the compiler finds one that is not handled. */
public interface ExprVisitor<R> {
  R visit(Expr.Constant expression);

  R visit(Expr.DoubleQuoted expression);

  R visit(Expr.Name expression);

  R visit(Expr.Ordinal expression);

  R visit(Expr.Field expression);

  R visit(Expr.Subscript expression);

  R visit(Expr.Star expression);

  R visit(Expr.Aliased expression);

  R visit(Expr.NamedArgument expression);

  R visit(Expr.Cast expression);

  R visit(Expr.Arrow expression);

  R visit(Expr.Tested expression);

  R visit(Expr.ScalarQuery expression);

  R visit(Expr.Exists expression);

  R visit(Expr.InQuery expression);

  R visit(Expr.Invocation expression);
}
