package dev.tarn.command.database;

import dev.tarn.api.StructType;
import dev.tarn.catalog.DatabaseDefinition;
import dev.tarn.catalog.TableName;
import dev.tarn.command.NamePattern;
import dev.tarn.command.Names;
import dev.tarn.command.Report;
import dev.tarn.parser.statement.ShowDatabases;
import dev.tarn.storage.Warehouse;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists the databases. */
public record ShowDatabasesCommand(ShowDatabases statement, Names names, Warehouse warehouse)
    implements Report {
  @Override
  public StructType header() {
    return Report.strings("namespace");
  }

  @Override
  public List<List<@Nullable Object>> rows() {
    List<String> parent = statement.catalog();
    if (!parent.isEmpty() && !String.join(".", parent).equalsIgnoreCase(TableName.CATALOG)) {
      // A database holds no databases.
      warehouse.requireDatabase(names.databaseName(parent));
      return List.of();
    }
    return warehouse.databases().stream()
        .map(DatabaseDefinition::name)
        .filter(NamePattern.of(statement.pattern()))
        .map(Report::row)
        .toList();
  }
}
