package dev.tarn.command.dispatch;

import dev.tarn.api.StructType;
import dev.tarn.command.Command;
import dev.tarn.command.CommandContext;
import dev.tarn.parser.statement.QueryStatement;
import dev.tarn.planner.Plan;
import dev.tarn.spi.Result;
import java.util.Optional;

/** Runs a query, whose rows are computed as they are read. */
record QueryCommand(QueryStatement statement) implements Command {
  @Override
  public Result run(CommandContext context) {
    Plan plan = context.planner().plan(statement.query());
    return new Result.Rows(
        plan.schema(),
        context.engine().query(plan, context.execution()),
        context.settings().zone());
  }

  @Override
  public boolean writes(CommandContext context) {
    return false;
  }

  @Override
  public Optional<StructType> columns(CommandContext context) {
    return Optional.of(context.resolver().plan(statement.query()).schema());
  }
}
