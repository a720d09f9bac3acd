package dev.tarn.command.maintain;

import dev.tarn.command.LocalChange;
import dev.tarn.command.Names;
import dev.tarn.command.Queries;
import dev.tarn.command.state.RowCache;
import dev.tarn.parser.statement.RefreshTable;
import dev.tarn.planner.Plan;

/** Has the cache read a relation's files again. Nothing else remembers a listing. */
public record RefreshTableCommand(
    RefreshTable statement, Names names, Queries queries, RowCache cache) implements LocalChange {
  @Override
  public void apply() {
    Plan.Reference relation = names.reference(statement.name());
    if (names.isView(statement.name())) {
      queries
          .resolver()
          .plan(Names.query(relation))
          .sources()
          .forEach(source -> cache.invalidate(source.location()));
    } else {
      cache.invalidate(names.stored(statement.name()).location());
    }
    cache.invalidate(relation);
  }
}
