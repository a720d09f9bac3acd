package dev.tarn.command.api;

import static java.util.Objects.requireNonNull;

import dev.tarn.api.Catalog;
import dev.tarn.api.Column;
import dev.tarn.api.Quoting;
import dev.tarn.api.SaveMode;
import dev.tarn.api.Table;
import dev.tarn.api.TableChange;
import dev.tarn.api.TableWriter;
import dev.tarn.catalog.DatabaseDefinition;
import dev.tarn.catalog.StorageDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.TableName;
import dev.tarn.command.CommandContext;
import dev.tarn.command.Names;
import dev.tarn.command.table.Columns;
import dev.tarn.parser.SqlText;
import dev.tarn.parser.statement.AlterTable;
import dev.tarn.parser.statement.CreateTable;
import dev.tarn.parser.statement.DropTable;
import dev.tarn.parser.statement.RenameTable;
import dev.tarn.parser.statement.Statement;
import dev.tarn.parser.statement.StorageClause;
import dev.tarn.spi.Result;
import dev.tarn.storage.CreateMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** The catalog of one connection. */
public final class CommandCatalog implements Catalog {
  private final Supplier<CommandContext> contexts;
  private final Function<Statement, Result> runner;

  /** Takes the connection's ways to look things up, and to run a statement as it runs SQL. */
  public CommandCatalog(Supplier<CommandContext> contexts, Function<Statement, Result> runner) {
    this.contexts = contexts;
    this.runner = runner;
  }

  @Override
  public List<String> listDatabases() {
    return contexts.get().warehouse().databases().stream().map(DatabaseDefinition::name).toList();
  }

  @Override
  public List<Table> listTables() {
    return listTables(Quoting.name(contexts.get().state().database()));
  }

  @Override
  public List<Table> listTables(String database) {
    CommandContext context = contexts.get();
    String name =
        context.warehouse().requireDatabase(context.names().databaseName(parse(database))).name();
    return context.warehouse().tables(name).stream().map(CommandCatalog::toTable).toList();
  }

  @Override
  public List<Column> listColumns(String identifier) {
    Names names = contexts.get().names();
    List<String> name = parse(identifier);
    return names.temporary(name).isPresent()
        ? names.columns(name).stream().map(Columns::toColumn).toList()
        : Columns.toColumns(names.stored(name));
  }

  @Override
  public boolean tableExists(String identifier) {
    return contexts.get().names().exists(qualified(identifier));
  }

  @Override
  public Table getTable(String identifier) {
    return toTable(contexts.get().names().stored(parse(identifier)));
  }

  @Override
  public Table createTable(
      String identifier,
      List<Column> columns,
      List<String> partitioning,
      Map<String, String> properties) {
    Map<String, String> rest = new LinkedHashMap<>();
    Map<String, String> options = new LinkedHashMap<>();
    properties.forEach(
        (key, value) -> {
          requireNonNull(value, key);
          if (key.startsWith(OPTION_PREFIX)) {
            options.put(key.substring(OPTION_PREFIX.length()), value);
          } else {
            rest.put(key, value);
          }
        });
    StorageClause storage =
        new StorageClause(rest.remove(PROVIDER), options, rest.remove(LOCATION), null);
    List<String> name = qualified(identifier);
    run(
        new CreateTable(
            name,
            CreateMode.CREATE,
            false,
            List.copyOf(columns),
            List.copyOf(partitioning),
            null,
            storage,
            rest,
            null));
    return getTable(Quoting.name(name));
  }

  @Override
  public Table alterTable(String identifier, TableChange... changes) {
    run(new AlterTable(qualified(identifier), List.of(changes)));
    return getTable(identifier);
  }

  @Override
  public void renameTable(String identifier, String newIdentifier) {
    List<String> name = qualified(identifier);
    run(new RenameTable(name, parse(newIdentifier), contexts.get().names().isView(name)));
  }

  @Override
  public boolean dropTable(String identifier) {
    boolean existed = tableExists(identifier);
    run(new DropTable(qualified(identifier), true, false));
    return existed;
  }

  @Override
  public TableWriter write(String sql) {
    return new CommandWriter(
        this, requireNonNull(sql), null, Map.of(), SaveMode.ERROR_IF_EXISTS, List.of());
  }

  CommandContext context() {
    return contexts.get();
  }

  /** Runs a statement, and returns how many rows it wrote. */
  long run(Statement statement) {
    return ((Result.Count) runner.apply(statement)).rows();
  }

  /** Returns a name in full, so that no temporary view hides it. */
  List<String> qualified(String identifier) {
    TableName name = contexts.get().names().tableName(parse(identifier));
    return List.of(Names.CATALOG, name.database(), name.table());
  }

  private List<String> parse(String identifier) {
    return SqlText.name(identifier, contexts.get().settings());
  }

  private static Table toTable(TableDefinition table) {
    StorageDefinition storage = table.storage();
    return new Table(
        table.name().database(),
        table.name().table(),
        table.kind(),
        storage == null ? null : storage.provider(),
        storage == null ? null : storage.location(),
        Columns.toColumns(table),
        Columns.schema(table.partitionColumns()).names(),
        storage == null ? Map.of() : storage.options(),
        table.properties(),
        table.comment(),
        table.view() == null ? null : table.view().text());
  }
}
