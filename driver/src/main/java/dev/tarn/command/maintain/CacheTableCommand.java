package dev.tarn.command.maintain;

import dev.tarn.command.CommandContext;
import dev.tarn.command.LocalChange;
import dev.tarn.command.view.CreateViewCommand;
import dev.tarn.parser.statement.CacheTable;
import dev.tarn.parser.statement.CreateView;
import dev.tarn.parser.statement.ViewScope;
import dev.tarn.planner.Plan;
import dev.tarn.storage.CreateMode;
import java.util.List;
import java.util.Map;

/** Holds the rows of a table or a view in the engine, now or when they are first read. */
public record CacheTableCommand(CacheTable statement) implements LocalChange {
  @Override
  public void apply(CommandContext context) {
    String query = statement.queryText();
    if (query != null) {
      new CreateViewCommand(
              new CreateView(
                  statement.name(),
                  ViewScope.TEMPORARY,
                  CreateMode.CREATE,
                  List.of(),
                  Map.of(),
                  null,
                  query))
          .apply(context);
    }
    Plan.Reference relation = context.names().reference(statement.name());
    context.state().cache().add(relation);
    if (statement.lazy()) {
      return;
    }
    try {
      context.cachedRows(relation);
    } catch (RuntimeException e) {
      context.state().cache().remove(relation);
      if (query != null) {
        context.state().views().remove(relation);
      }
      throw e;
    }
  }
}
