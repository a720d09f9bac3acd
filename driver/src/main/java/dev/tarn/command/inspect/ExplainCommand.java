package dev.tarn.command.inspect;

import dev.tarn.api.StructType;
import dev.tarn.command.Queries;
import dev.tarn.command.Report;
import dev.tarn.command.write.InsertPlans;
import dev.tarn.parser.statement.CreateTable;
import dev.tarn.parser.statement.Explain;
import dev.tarn.parser.statement.Insert;
import dev.tarn.parser.statement.QueryStatement;
import dev.tarn.parser.statement.Statement;
import dev.tarn.planner.Plan;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows how a statement's queries would run. Only a cache that is out of date is read. */
public record ExplainCommand(Explain statement, Queries queries, InsertPlans inserts)
    implements Report {
  @Override
  public StructType header() {
    return Report.strings("plan");
  }

  @Override
  public List<List<@Nullable Object>> rows() {
    Statement explained = statement.statement();
    StringBuilder text = new StringBuilder("== Physical Plan ==\n");
    if (!(explained instanceof QueryStatement)) {
      text.append("Execute ").append(explained.getClass().getSimpleName()).append('\n');
    }
    for (Plan plan : plans(explained)) {
      text.append(queries.explain(plan));
    }
    return List.of(Report.row(text.toString()));
  }

  private List<Plan> plans(Statement statement) {
    if (statement instanceof QueryStatement query) {
      return List.of(queries.planner().plan(query.query()));
    } else if (statement instanceof Insert insert) {
      return inserts.resolve(insert);
    }
    return statement instanceof CreateTable create
        ? Stream.ofNullable(create.query()).map(queries.planner()::plan).toList()
        : List.of();
  }
}
