package dev.tarn.command.database;

import dev.tarn.api.StructType;
import dev.tarn.catalog.DatabaseDefinition;
import dev.tarn.command.CommandContext;
import dev.tarn.command.NamePattern;
import dev.tarn.command.Names;
import dev.tarn.command.Report;
import dev.tarn.parser.statement.ShowDatabases;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists the databases. */
public record ShowDatabasesCommand(ShowDatabases statement) implements Report {
  @Override
  public StructType header() {
    return Report.strings("namespace");
  }

  @Override
  public List<List<@Nullable Object>> rows(CommandContext context) {
    List<String> parent = statement.catalog();
    if (!parent.isEmpty() && !String.join(".", parent).equalsIgnoreCase(Names.CATALOG)) {
      // A database holds no databases.
      context.warehouse().requireDatabase(context.names().databaseName(parent));
      return List.of();
    }
    return context.warehouse().databases().stream()
        .map(DatabaseDefinition::name)
        .filter(NamePattern.of(statement.pattern()))
        .map(Report::row)
        .toList();
  }
}
