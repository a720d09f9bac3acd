package dev.tarn.function.math;

import static dev.tarn.api.SimpleType.DOUBLE;

import dev.tarn.expression.Literal;
import dev.tarn.function.Call;
import dev.tarn.function.Declaration;
import dev.tarn.function.Declarations;
import dev.tarn.function.SqlForms;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleFunction;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Functions of doubles. Most have no SQL form, because DuckDB's C library and Java differ in the
 * last bit, and a column must give the same number as a constant.
 */
public final class RealFunctions {
  private static final double LN_2 = StrictMath.log(2);

  /** Beyond this, adding 1 to the square of a number changes nothing. */
  private static final double HUGE = 0x1p28;

  private final Declarations functions;

  private RealFunctions(Declarations functions) {
    this.functions = functions;
  }

  public static void declare(Declarations functions) {
    RealFunctions real = new RealFunctions(functions);
    real.declarePowers();
    real.declareLogarithms();
    real.declareTrigonometry();
    real.declareHyperbolic();
  }

  private void declarePowers() {
    functions
        .scalar("e()", "Euler's number.", call -> Literal.of(Math.E))
        .labelled(capitalized("e"));
    unary("sqrt", "The square root.", "sqrt($0)", Math::sqrt);
    unary("cbrt", "The cube root.", Math::cbrt);
    unary("exp", "e to the power of the number.", StrictMath::exp);
    unary("expm1", "exp(x) - 1, exact for small numbers.", StrictMath::expm1);
    binary("hypot(x, y)", "The square root of the sum of two squares.", Math::hypot);
    functions
        .scalar(
            "power(x, y)",
            "x to the power of y.",
            call ->
                call.takes(DOUBLE)
                    .returns(DOUBLE)
                    .sql(SqlForms.known(call, 1).equals(Optional.of(2.0)) ? "($0 * $0)" : null)
                    .java(
                        arguments -> StrictMath.pow(arguments.asDouble(0), arguments.asDouble(1))))
        .alias("pow")
        .labelled(capitalized("power"));
  }

  private void declareLogarithms() {
    unary(
            "ln",
            "The natural logarithm, or NULL unless the number is positive.",
            x -> x <= 0 ? null : StrictMath.log(x))
        .labelled(capitalized());
    unary("log10", "The logarithm to base 10.", x -> x <= 0 ? null : StrictMath.log10(x));
    unary("log2", "The logarithm to base 2.", x -> x <= 0 ? null : StrictMath.log(x) / LN_2);
    unary(
        "log1p", "ln(1 + x), exact for small numbers.", x -> x <= -1 ? null : StrictMath.log1p(x));
    functions
        .scalar(
            "log([base, ]x)",
            "The logarithm to a base, which is e by default.",
            RealFunctions::logarithm)
        .labelled(
            (name, arguments) ->
                Declaration.callLabel(
                    "LOG", arguments.size() == 1 ? List.of("E()", arguments.get(0)) : arguments));
  }

  private void declareTrigonometry() {
    functions
        .scalar("pi()", "The number pi.", call -> Literal.of(Math.PI))
        .labelled(capitalized("pi"));
    unary("sin", "The sine of an angle in radians.", Math::sin);
    unary("cos", "The cosine of an angle in radians.", Math::cos);
    unary("tan", "The tangent of an angle in radians.", Math::tan);
    unary("csc", "The cosecant of an angle in radians.", x -> 1 / Math.sin(x));
    unary("sec", "The secant of an angle in radians.", x -> 1 / Math.cos(x));
    unary("cot", "The cotangent of an angle in radians.", x -> 1 / Math.tan(x));
    unary("asin", "The inverse sine, in radians.", Math::asin);
    unary("acos", "The inverse cosine, in radians.", Math::acos);
    unary("atan", "The inverse tangent, in radians.", Math::atan);
    binary(
        "atan2(y, x)",
        "The angle of the point (x, y), in radians.",
        (y, x) -> Math.atan2(y + 0.0, x + 0.0));
    unary(
        "degrees",
        "Converts radians to degrees.",
        "($0 * " + Math.toDegrees(1) + "e0)",
        Math::toDegrees);
    unary(
        "radians",
        "Converts degrees to radians.",
        "($0 * " + Math.toRadians(1) + "e0)",
        Math::toRadians);
  }

  private void declareHyperbolic() {
    unary("sinh", "The hyperbolic sine.", Math::sinh);
    unary("cosh", "The hyperbolic cosine.", Math::cosh);
    unary("tanh", "The hyperbolic tangent.", Math::tanh);
    unary("asinh", "The inverse hyperbolic sine.", x -> Math.copySign(asinh(Math.abs(x)), x));
    unary("acosh", "The inverse hyperbolic cosine.", RealFunctions::acosh);
    unary(
        "atanh",
        "The inverse hyperbolic tangent.",
        x -> 0.5 * (StrictMath.log1p(x) - StrictMath.log1p(-x)));
  }

  private static RexNode logarithm(Call call) {
    if (call.size() == 1) {
      return call.invoke("ln", call.argument(0));
    }
    return call.takes(DOUBLE)
        .returns(DOUBLE)
        .java(
            arguments -> {
              double base = arguments.asDouble(0);
              double x = arguments.asDouble(1);
              return base <= 0 || x <= 0 ? null : StrictMath.log(x) / StrictMath.log(base);
            });
  }

  private static double asinh(double x) {
    if (x > HUGE) {
      return StrictMath.log(x) + LN_2;
    } else if (x > 2) {
      return StrictMath.log(2 * x + 1 / (Math.sqrt(x * x + 1) + x));
    }
    return StrictMath.log1p(x + x * x / (1 + Math.sqrt(1 + x * x)));
  }

  private static double acosh(double x) {
    if (x >= HUGE) {
      return StrictMath.log(x) + LN_2;
    } else if (x > 2) {
      return StrictMath.log(2 * x - 1 / (x + Math.sqrt(x * x - 1)));
    }
    double excess = x - 1;
    return excess < 0
        ? Double.NaN
        : StrictMath.log1p(excess + Math.sqrt(2 * excess + excess * excess));
  }

  private Declaration unary(
      String name, String description, DoubleFunction<@Nullable Double> java) {
    return unary(name, description, null, java);
  }

  private Declaration unary(
      String name,
      String description,
      @Nullable String sql,
      DoubleFunction<@Nullable Double> java) {
    return functions
        .scalar(
            name + "(x)",
            description,
            call ->
                call.takes(DOUBLE)
                    .returns(DOUBLE)
                    .sql(sql)
                    .java(arguments -> java.apply(arguments.asDouble(0))))
        .labelled(capitalized(name));
  }

  private void binary(String signature, String description, DoubleBinaryOperator java) {
    Declaration declaration =
        functions.scalar(
            signature,
            description,
            call ->
                call.takes(DOUBLE)
                    .returns(DOUBLE)
                    .java(
                        arguments ->
                            java.applyAsDouble(arguments.asDouble(0), arguments.asDouble(1))));
    declaration.labelled(capitalized(declaration.signature().name()));
  }

  /** Returns a label with the function's name in capitals, if it was called by one of these. */
  static Declaration.Labeller capitalized(String... names) {
    return (name, arguments) ->
        Declaration.callLabel(
            List.of(names).contains(name) ? name.toUpperCase(Locale.ROOT) : name, arguments);
  }
}
