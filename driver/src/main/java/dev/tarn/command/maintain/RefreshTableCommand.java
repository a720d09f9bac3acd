package dev.tarn.command.maintain;

import dev.tarn.command.CommandContext;
import dev.tarn.command.LocalChange;
import dev.tarn.command.Names;
import dev.tarn.command.state.RowCache;
import dev.tarn.parser.statement.RefreshTable;
import dev.tarn.planner.Plan;

/** Has the cache read a relation's files again. Nothing else remembers a listing. */
public record RefreshTableCommand(RefreshTable statement) implements LocalChange {
  @Override
  public void apply(CommandContext context) {
    Plan.Reference relation = context.names().reference(statement.name());
    RowCache cache = context.state().cache();
    if (context.names().isView(statement.name())) {
      context
          .resolver()
          .plan(Names.query(relation))
          .sources()
          .forEach(source -> cache.invalidate(source.location()));
    } else {
      cache.invalidate(context.names().stored(statement.name()).location());
    }
    cache.invalidate(relation);
  }
}
