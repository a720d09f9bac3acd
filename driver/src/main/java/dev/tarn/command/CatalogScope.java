package dev.tarn.command;

import dev.tarn.api.Condition;
import dev.tarn.api.StructType;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.TableName;
import dev.tarn.catalog.ViewDefinition;
import dev.tarn.command.state.ConnectionState;
import dev.tarn.command.state.TemporaryView;
import dev.tarn.command.state.Variables;
import dev.tarn.format.registry.Formats;
import dev.tarn.parser.Bindings;
import dev.tarn.parser.SqlText;
import dev.tarn.planner.Plan;
import dev.tarn.planner.PlanContext;
import dev.tarn.planner.Planner;
import dev.tarn.planner.Relation;
import dev.tarn.planner.rel.HeldRows;
import dev.tarn.setting.Settings;
import dev.tarn.spi.TypedValue;
import dev.tarn.table.AsOf;
import dev.tarn.table.Snapshot;
import dev.tarn.table.Tables;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Shows the planner the catalog and a connection's own views, variables and cache. */
final class CatalogScope implements PlanContext {
  private static final int MAX_VIEW_DEPTH = 100;

  private final Names names;
  private final Tables files;
  private final Variables variables;
  private final Function<Plan.Reference, Optional<HeldRows>> cache;
  private final Settings settings;
  private final String database;

  /** How many permanent views enclose the query. Those see nothing temporary. */
  private final int depth;

  CatalogScope(
      Names names,
      Tables files,
      ConnectionState state,
      Settings settings,
      Function<Plan.Reference, Optional<HeldRows>> cache) {
    this.names = names;
    this.files = files;
    this.variables = state.variables();
    this.cache = cache;
    this.settings = settings;
    this.database = state.database();
    this.depth = 0;
  }

  /** Makes the scope inside a permanent view. */
  private CatalogScope(CatalogScope outer, Settings settings, String database) {
    this.names = outer.names;
    this.files = outer.files;
    this.variables = outer.variables;
    this.cache = relation -> Optional.empty();
    this.settings = settings;
    this.database = database;
    this.depth = outer.depth + 1;
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public String currentDatabase() {
    return database;
  }

  @Override
  public String user() {
    return System.getProperty("user.name", "");
  }

  @Override
  public Optional<Relation> temporary(List<String> name) {
    return depth > 0 ? Optional.empty() : names.temporary(name).map(this::relation);
  }

  @Override
  public Optional<Relation> stored(String databaseName, String name) {
    return names.find(List.of(databaseName, name)).map(this::relation);
  }

  @Override
  public Set<String> tableNames(String databaseName) {
    return names.tableNames(databaseName);
  }

  @Override
  public Optional<Snapshot> files(String format, String path) {
    return Formats.shortName(format)
        .or(() -> files.lakes().atPath(List.of(format, path)).map(table -> format))
        .map(provider -> files.open(provider, path, Map.of(), null));
  }

  @Override
  public Optional<Snapshot> past(List<String> name, String currentDatabase, AsOf past) {
    Optional<TableDefinition> table =
        TableName.resolve(name, currentDatabase)
            .flatMap(full -> names.lookUp(name.size() == 1 ? full.withCatalog() : name));
    if (table.isPresent()
        ? !table.get().isLake()
        : name.size() == 2 && Formats.shortName(name.get(0)).isPresent()) {
      throw AsOf.unsupported(name);
    }
    return table.map(found -> files.snapshot(found, past));
  }

  @Override
  public Optional<HeldRows> cached(Plan.Reference relation) {
    return cache.apply(relation);
  }

  @Override
  public Optional<TypedValue> variable(String name) {
    return depth > 0
        ? Optional.empty()
        : variables.find(List.of(name)).map(Variables.Variable::value);
  }

  /** Returns the columns that a permanent view's query gives today. */
  StructType outputOf(ViewDefinition view) {
    Settings inside = settings.insideView(view.settings());
    return new Planner(new CatalogScope(this, inside, view.database()))
        .plan(SqlText.query(view.text(), inside, Bindings.NONE))
        .schema();
  }

  private Relation relation(TemporaryView view) {
    if (view instanceof TemporaryView.OfFiles read) {
      return new Relation.Stored(
          files.open(read.provider(), read.path(), read.options(), read.schema()));
    }
    TemporaryView.OfQuery query = (TemporaryView.OfQuery) view;
    return relation(
        query.definition(),
        query.schema(),
        query.definition().queryColumnNames(),
        query.temporaries());
  }

  private Relation relation(TableDefinition table) {
    ViewDefinition view = table.view();
    if (view == null) {
      return new Relation.Stored(files.snapshot(table));
    }
    SchemaMode mode = SchemaMode.of(view.schemaMode());
    if (mode == SchemaMode.COMPENSATION) {
      return relation(view, table.schema(), view.queryColumnNames(), Set.of());
    } else if (depth == MAX_VIEW_DEPTH) {
      throw Condition.VIEW_EXCEED_MAX_NESTED_DEPTH.error(
          "The view "
              + table.name().quoted()
              + " lies under more than "
              + MAX_VIEW_DEPTH
              + " views, or under itself.");
    }
    Settings inside = settings.insideView(view.settings());
    StructType now = outputOf(view);
    return relation(
        view,
        mode.schema(table, view, now, inside),
        mode == SchemaMode.EVOLUTION ? now.names() : view.queryColumnNames(),
        Set.of());
  }

  private Relation relation(
      ViewDefinition view,
      StructType schema,
      List<String> queryColumns,
      Set<Plan.Reference> temporaries) {
    return new Relation.View(
        view.text(),
        view.database(),
        settings.insideView(view.settings()),
        schema,
        queryColumns,
        temporaries);
  }
}
