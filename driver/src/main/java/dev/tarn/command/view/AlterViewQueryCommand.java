package dev.tarn.command.view;

import static java.util.Objects.requireNonNull;

import dev.tarn.catalog.TableName;
import dev.tarn.command.Change;
import dev.tarn.command.CommandContext;
import dev.tarn.command.SchemaMode;
import dev.tarn.parser.statement.AlterViewQuery;
import dev.tarn.planner.Plan;
import java.util.List;

/** Gives a view another query, and that query's columns. */
public record AlterViewQueryCommand(AlterViewQuery statement) implements Change {
  @Override
  public boolean writes(CommandContext context) {
    return !context.names().isOwnView(statement.name());
  }

  @Override
  public void apply(CommandContext context) {
    Plan.Reference name = context.names().reference(statement.name());
    TableName stored =
        name.temporary()
            ? null
            : context.names().permanentView(statement.name(), "ALTER VIEW AS").name();
    ViewQuery query = ViewQuery.resolve(name, statement.text(), context);
    query.checkNotRecursive();
    if (stored == null) {
      context.state().views().replace(name, query.temporary(List.of()));
    } else {
      context
          .warehouse()
          .alterTable(
              stored,
              view ->
                  query
                      .permanent(
                          view.toBuilder(),
                          List.of(),
                          SchemaMode.of(requireNonNull(view.view()).schemaMode()))
                      .build());
    }
    context.state().cache().remove(name);
  }
}
