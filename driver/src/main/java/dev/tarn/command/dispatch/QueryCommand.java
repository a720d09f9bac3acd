package dev.tarn.command.dispatch;

import dev.tarn.api.StructType;
import dev.tarn.command.Command;
import dev.tarn.command.Queries;
import dev.tarn.parser.statement.QueryStatement;
import dev.tarn.planner.Plan;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Result;
import java.util.Optional;

/** Runs a query, whose rows are computed as they are read. */
record QueryCommand(QueryStatement statement, Queries queries, Settings settings)
    implements Command {
  @Override
  public Result run() {
    Plan plan = queries.planner().plan(statement.query());
    return new Result.Rows(plan.schema(), queries.open(plan), settings.zone());
  }

  @Override
  public boolean writes() {
    return false;
  }

  @Override
  public Optional<StructType> columns() {
    return Optional.of(queries.resolver().plan(statement.query()).schema());
  }
}
