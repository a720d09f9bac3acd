package dev.tarn.command.view;

import static java.util.Objects.requireNonNull;

import dev.tarn.catalog.TableName;
import dev.tarn.command.Change;
import dev.tarn.command.Names;
import dev.tarn.command.SchemaMode;
import dev.tarn.command.state.RowCache;
import dev.tarn.command.state.TemporaryViews;
import dev.tarn.parser.statement.AlterViewQuery;
import dev.tarn.planner.Plan;
import dev.tarn.storage.folder.TableOperations;
import java.util.List;

/** Gives a view another query, and that query's columns. */
public record AlterViewQueryCommand(
    AlterViewQuery statement,
    Names names,
    TableOperations operations,
    ViewQueries viewQueries,
    TemporaryViews views,
    RowCache cache)
    implements Change {
  @Override
  public boolean writes() {
    return !names.isOwnView(statement.name());
  }

  @Override
  public void apply() {
    Plan.Reference name = names.reference(statement.name());
    TableName stored =
        name.temporary() ? null : names.permanentView(statement.name(), "ALTER VIEW AS").name();
    ViewQuery query = viewQueries.resolve(name, statement.text());
    query.checkNotRecursive();
    if (stored == null) {
      views.replace(name, query.temporary(List.of()));
    } else {
      operations.alter(
          stored,
          view ->
              query
                  .permanent(
                      view.toBuilder(),
                      List.of(),
                      SchemaMode.of(requireNonNull(view.view()).schemaMode()))
                  .build());
    }
    cache.remove(name);
  }
}
