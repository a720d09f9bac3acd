package dev.tarn.storage;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.DatabaseDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.metastore.FolderRows;
import dev.tarn.catalog.metastore.Transaction;
import dev.tarn.storage.commit.Change;
import dev.tarn.storage.commit.Coordinator;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Creates, alters and drops databases. */
final class DatabaseOperations {
  private final Coordinator coordinator;

  private final Ownership ownership;
  private final TableOperations tables;

  DatabaseOperations(Coordinator coordinator, Ownership ownership, TableOperations tables) {
    this.coordinator = coordinator;

    this.ownership = ownership;
    this.tables = tables;
  }

  boolean create(DatabaseDefinition database, boolean ifNotExists) {
    return coordinator.run(
        change -> {
          if (change.catalog().databases().find(database.name()).isPresent()) {
            if (ifNotExists) {
              return catalog -> false;
            }
            throw Condition.SCHEMA_ALREADY_EXISTS.error(
                "The database "
                    + Quoting.name(database.name())
                    + " already exists. Choose another name, or add IF NOT EXISTS.");
          }
          change.claim(database.location());
          boolean makesFolder = !change.exists(database.location());
          change.makeFolder(database.location());
          return catalog -> {
            catalog.databases().put(database);
            if (makesFolder) {
              ownership.record(catalog, FolderRows.owner(database), database.location());
            }
            return true;
          };
        });
  }

  void drop(String name, boolean cascade) {
    coordinator
        .run(change -> planDrop(change, name, cascade))
        .ifPresent(coordinator::removeIfEmpty);
  }

  private Function<Transaction, Optional<Path>> planDrop(
      Change change, String name, boolean cascade) {
    DatabaseDefinition database = change.catalog().databases().require(name);
    List<TableDefinition> members = change.catalog().tables().in(name);
    if (database.name().equals(DatabaseDefinition.DEFAULT)) {
      throw Condition.UNSUPPORTED_FEATURE.error(
          "The database `default` cannot be dropped. Drop its tables instead.");
    } else if (!cascade && !members.isEmpty()) {
      throw Condition.SCHEMA_NOT_EMPTY.error(
          "The database "
              + Quoting.name(database.name())
              + " still has tables or views. Drop them first, or add CASCADE.");
    }
    Set<Long> leaving = ids(members);
    members.forEach(table -> tables.planRemoval(change, table, leaving));
    return catalog -> {
      if (catalog.databases().find(name).isEmpty()
          || !ids(catalog.tables().in(name)).equals(leaving)) {
        throw Condition.CONCURRENT_CHANGE.error(
            "The database "
                + Quoting.name(database.name())
                + " changed while it was being dropped. Nothing was dropped; run the statement again.");
      }
      members.forEach(table -> TableOperations.forget(catalog, table));
      Optional<Path> folder = ownership.folderOf(catalog, FolderRows.owner(database));
      catalog.ownedFolders().delete(FolderRows.owner(database));
      catalog.databases().delete(database.name());
      return folder;
    };
  }

  private static Set<Long> ids(List<TableDefinition> tables) {
    return tables.stream().map(TableDefinition::id).collect(Collectors.toSet());
  }
}
