package dev.tarn.command.table;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.TableName;
import dev.tarn.command.Change;
import dev.tarn.command.Names;
import dev.tarn.command.state.RowCache;
import dev.tarn.command.state.TemporaryViews;
import dev.tarn.parser.statement.RenameTable;
import dev.tarn.planner.Plan;
import dev.tarn.storage.folder.TableOperations;
import java.util.List;

/** Renames a table or a view within its database. What was cached stays so. */
public record RenameTableCommand(
    RenameTable statement,
    Names names,
    TableOperations operations,
    TemporaryViews views,
    RowCache cache)
    implements Change {
  @Override
  public boolean writes() {
    return !names.isOwnView(statement.name());
  }

  @Override
  public void apply() {
    Plan.Reference from = names.reference(statement.name());
    Plan.Reference to = from.temporary() ? renameTemporary(from, views) : renameStored();
    if (cache.remove(from)) {
      cache.add(to);
    }
  }

  private Plan.Reference renameStored() {
    TableDefinition table =
        statement.view()
            ? names.permanentView(statement.name(), "ALTER VIEW RENAME TO")
            : names.isView(statement.name())
                ? names.table(statement.name(), "ALTER TABLE RENAME TO")
                : names.requireInCatalog(statement.name());
    String database = table.name().database();
    TableName to =
        statement.newName().size() == 1
            ? new TableName(database, statement.newName().get(0))
            : names.tableName(statement.newName());
    if (!to.database().equals(database)) {
      throw Condition.RENAME_TABLE_SOURCE_DESTINATION_DATABASE_MISMATCH.error(
          table.name().quoted()
              + " cannot move to "
              + to.quoted()
              + ", in another database. Copy it with CREATE TABLE AS.");
    }
    Names.checkValid(to.table());
    operations.rename(table, to);
    return Names.reference(to);
  }

  private Plan.Reference renameTemporary(Plan.Reference from, TemporaryViews views) {
    List<String> wanted = statement.newName();
    List<String> name =
        from.name().size() == 2 && wanted.size() == 1
            ? List.of(TemporaryViews.GLOBAL_DATABASE, wanted.get(0))
            : wanted;
    Plan.Reference to =
        TemporaryViews.reference(name)
            .filter(reference -> reference.name().size() == from.name().size())
            .orElseThrow(
                () ->
                    Condition.RENAME_TEMP_VIEW_WITH_DATABASE.error(
                        "The temporary view "
                            + Quoting.name(from.name())
                            + " cannot move to "
                            + Quoting.name(wanted)
                            + ". Give a name without a database."));
    if (!views.add(to, views.find(from.name()).orElseThrow(() -> Names.notFound(from.name())))) {
      throw Condition.TABLE_OR_VIEW_ALREADY_EXISTS.error(
          "The temporary view "
              + Quoting.name(to.name())
              + " already exists. Choose another name.");
    }
    views.remove(from);
    return to;
  }
}
