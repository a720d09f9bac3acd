package dev.tarn.command.view;

import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Change;
import dev.tarn.command.Names;
import dev.tarn.command.table.TableProperties;
import dev.tarn.parser.statement.AlterViewProperties;
import dev.tarn.storage.folder.TableOperations;

/** Sets and removes a view's properties. */
public record AlterViewPropertiesCommand(
    AlterViewProperties statement, Names names, TableOperations operations) implements Change {
  @Override
  public void apply() {
    operations.alter(
        names.permanentView(statement.name(), "ALTER VIEW with TBLPROPERTIES").name(),
        view -> {
          TableDefinition changed = TableProperties.withAll(view, statement.set());
          for (String key : statement.unset()) {
            changed = TableProperties.with(changed, key, null);
          }
          return changed;
        });
  }
}
