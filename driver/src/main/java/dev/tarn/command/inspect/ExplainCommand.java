package dev.tarn.command.inspect;

import dev.tarn.api.StructType;
import dev.tarn.command.CommandContext;
import dev.tarn.command.Report;
import dev.tarn.command.write.InsertCommand;
import dev.tarn.parser.statement.CreateTable;
import dev.tarn.parser.statement.Explain;
import dev.tarn.parser.statement.Insert;
import dev.tarn.parser.statement.QueryStatement;
import dev.tarn.parser.statement.Statement;
import dev.tarn.planner.Plan;
import dev.tarn.planner.Planner;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows how a statement's queries would run. Only a cache that is out of date is read. */
public record ExplainCommand(Explain statement) implements Report {
  @Override
  public StructType header() {
    return Report.strings("plan");
  }

  @Override
  public List<List<@Nullable Object>> rows(CommandContext context) {
    Statement explained = statement.statement();
    StringBuilder text = new StringBuilder("== Physical Plan ==\n");
    if (!(explained instanceof QueryStatement)) {
      text.append("Execute ").append(explained.getClass().getSimpleName()).append('\n');
    }
    for (Plan plan : plans(explained, context)) {
      text.append(Planner.explain(plan));
      text.append("Engine: ").append(context.engine().name()).append('\n');
      text.append("\n== Engine Plan ==\n").append(context.engine().explain(plan)).append('\n');
    }
    return List.of(Report.row(text.toString()));
  }

  private static List<Plan> plans(Statement statement, CommandContext context) {
    if (statement instanceof QueryStatement query) {
      return List.of(context.planner().plan(query.query()));
    } else if (statement instanceof Insert insert) {
      return new InsertCommand(insert).plans(context);
    }
    return statement instanceof CreateTable create
        ? Stream.ofNullable(create.query()).map(context.planner()::plan).toList()
        : List.of();
  }
}
