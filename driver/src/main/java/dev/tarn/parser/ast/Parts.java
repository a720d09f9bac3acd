package dev.tarn.parser.ast;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Changes the direct parts of an expression that read the same names as it does. Lambdas, queries
 * and the clauses of a call have names of their own, and stay as they are.
 */
public final class Parts implements ExprVisitor<Expr> {
  private final UnaryOperator<Expr> change;

  private Parts(UnaryOperator<Expr> change) {
    this.change = change;
  }

  public static Expr map(Expr expression, UnaryOperator<Expr> change) {
    return expression.accept(new Parts(change));
  }

  /** Tests an expression and its parts, but not those of its sub-queries. */
  public static boolean contains(Expr expression, Predicate<Expr> test) {
    List<Expr> parts = new ArrayList<>();
    map(
        expression,
        part -> {
          parts.add(part);
          return part;
        });
    return test.test(expression) || parts.stream().anyMatch(part -> contains(part, test));
  }

  @Override
  public Expr visit(Expr.Invocation call) {
    return new Expr.Invocation(
        call.name(),
        call.arguments().stream().map(change).toList(),
        call.clauses(),
        call.position());
  }

  @Override
  public Expr visit(Expr.Field field) {
    return new Expr.Field(change.apply(field.base()), field.name(), field.position());
  }

  @Override
  public Expr visit(Expr.Subscript subscript) {
    return new Expr.Subscript(
        change.apply(subscript.base()), change.apply(subscript.index()), subscript.position());
  }

  @Override
  public Expr visit(Expr.Aliased aliased) {
    return new Expr.Aliased(change.apply(aliased.value()), aliased.names());
  }

  @Override
  public Expr visit(Expr.NamedArgument argument) {
    return new Expr.NamedArgument(argument.name(), change.apply(argument.value()));
  }

  @Override
  public Expr visit(Expr.Cast cast) {
    return new Expr.Cast(change.apply(cast.value()), cast.type(), cast.lenient(), cast.position());
  }

  @Override
  public Expr visit(Expr.Tested tested) {
    return new Expr.Tested(change.apply(tested.subject()), change.apply(tested.tests()));
  }

  @Override
  public Expr visit(Expr.InQuery in) {
    return new Expr.InQuery(in.values().stream().map(change).toList(), in.query(), in.position());
  }

  @Override
  public Expr visit(Expr.Constant constant) {
    return constant;
  }

  @Override
  public Expr visit(Expr.DoubleQuoted text) {
    return text;
  }

  @Override
  public Expr visit(Expr.Name name) {
    return name;
  }

  @Override
  public Expr visit(Expr.Ordinal ordinal) {
    return ordinal;
  }

  @Override
  public Expr visit(Expr.Star star) {
    return star;
  }

  @Override
  public Expr visit(Expr.Arrow arrow) {
    return arrow;
  }

  @Override
  public Expr visit(Expr.ScalarQuery scalar) {
    return scalar;
  }

  @Override
  public Expr visit(Expr.Exists exists) {
    return exists;
  }
}
