package dev.tarn.command.view;

import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Change;
import dev.tarn.command.CommandContext;
import dev.tarn.command.table.TableProperties;
import dev.tarn.parser.statement.AlterViewProperties;

/** Sets and removes a view's properties. */
public record AlterViewPropertiesCommand(AlterViewProperties statement) implements Change {
  @Override
  public void apply(CommandContext context) {
    context
        .warehouse()
        .alterTable(
            context.names().permanentView(statement.name(), "ALTER VIEW with TBLPROPERTIES").name(),
            view -> {
              TableDefinition changed = TableProperties.withAll(view, statement.set());
              for (String key : statement.unset()) {
                changed = TableProperties.with(changed, key, null);
              }
              return changed;
            });
  }
}
