package dev.tarn.command.dispatch;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.StructType;
import dev.tarn.command.Command;
import dev.tarn.command.Queries;
import dev.tarn.parser.Bindings;
import dev.tarn.parser.SqlText;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.statement.ExecuteImmediate;
import dev.tarn.parser.statement.Explain;
import dev.tarn.parser.statement.QueryStatement;
import dev.tarn.parser.statement.SetVariablesFromQuery;
import dev.tarn.parser.statement.Statement;
import dev.tarn.parser.statement.builder.StatementParser;
import dev.tarn.planner.Planner;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Result;
import dev.tarn.spi.TypedValue;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Runs the statement that a string holds, with the values of USING as its parameters. */
record ExecuteImmediateCommand(
    ExecuteImmediate statement,
    Queries queries,
    Settings settings,
    Function<Statement, Command> commands)
    implements Command {
  @Override
  public Result run() {
    return settled().run();
  }

  @Override
  public boolean writes() {
    return settled().writes();
  }

  @Override
  public Optional<StructType> columns() {
    return settled().columns();
  }

  @Override
  public Command settled() {
    Statement inner = parse();
    if (inner instanceof ExecuteImmediate
        || (inner instanceof Explain explain && explain.statement() instanceof ExecuteImmediate)) {
      throw Condition.NESTED_EXECUTE_IMMEDIATE.error(
          "EXECUTE IMMEDIATE cannot run another EXECUTE IMMEDIATE.");
    } else if (statement.targets().isEmpty()) {
      return commands.apply(inner);
    } else if (inner instanceof QueryStatement query) {
      return commands.apply(new SetVariablesFromQuery(statement.targets(), query.query()));
    }
    throw Condition.INVALID_STATEMENT_FOR_EXECUTE_INTO.error(
        "Only a query has a row to put INTO variables.");
  }

  private Statement parse() {
    Planner planner = queries.resolver();
    TypedValue text = planner.evaluate(statement.text());
    if (text.type().kind() != DataType.Kind.STRING) {
      throw Condition.INVALID_EXPR_TYPE_FOR_QUERY_EXECUTE_IMMEDIATE.error(
          "EXECUTE IMMEDIATE takes a string, and not " + text.type().sql() + ".");
    } else if (!(text.value() instanceof String sql)) {
      throw Condition.NULL_QUERY_STRING_EXECUTE_IMMEDIATE.error(
          "The statement for EXECUTE IMMEDIATE is NULL.");
    } else {
      return StatementParser.parse(
          SqlText.parse(sql, settings).bind(new Arguments(statement.arguments(), planner)));
    }
  }

  /** An argument's name is its alias, or the name of the variable that it is. */
  private record Arguments(List<Expr> arguments, Planner planner) implements Bindings {
    @Override
    public Optional<TypedValue> positional(int index) {
      return arguments.stream().skip(index).findFirst().map(this::value);
    }

    @Override
    public Optional<TypedValue> named(String name) {
      return arguments.stream()
          .filter(
              argument ->
                  argument instanceof Expr.Aliased aliased
                      ? aliased.names().contains(name)
                      : argument instanceof Expr.Name variable
                          && variable.parts().equals(List.of(name)))
          .findFirst()
          .map(this::value);
    }

    @Override
    public TypedValue evaluate(Expr expression) {
      return planner.evaluate(expression);
    }

    private TypedValue value(Expr argument) {
      return evaluate(argument instanceof Expr.Aliased aliased ? aliased.value() : argument);
    }
  }
}
