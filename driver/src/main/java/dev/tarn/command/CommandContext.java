package dev.tarn.command;

import dev.tarn.api.TarnException;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.ViewDefinition;
import dev.tarn.command.state.ConnectionState;
import dev.tarn.engine.Engine;
import dev.tarn.format.FileSource;
import dev.tarn.planner.Plan;
import dev.tarn.planner.Planner;
import dev.tarn.planner.rel.HeldRows;
import dev.tarn.planner.schema.WarehouseSchema;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import dev.tarn.storage.PathPolicy;
import dev.tarn.storage.Warehouse;
import dev.tarn.table.FileSources;
import dev.tarn.value.RowCursor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that one execution of a statement works with. */
public final class CommandContext {
  private final Warehouse warehouse;
  private final WarehouseSchema schema;
  private final PathPolicy paths;
  private final Supplier<Engine> engine;
  private final ConnectionState state;
  private final Execution execution;
  private final FileSources files;

  /** Makes a context that asks for the engine only if a statement needs it. */
  public CommandContext(
      Warehouse warehouse,
      WarehouseSchema schema,
      PathPolicy paths,
      Supplier<Engine> engine,
      ConnectionState state,
      Execution execution) {
    this.warehouse = warehouse;
    this.schema = schema;
    this.paths = paths;
    this.engine = engine;
    this.state = state;
    this.execution = execution;
    this.files = new FileSources(warehouse, paths, state.settings(), execution);
  }

  /** Returns a context that lists files anew, where this one keeps what it has seen. */
  public CommandContext refreshed() {
    return new CommandContext(warehouse, schema, paths, engine, state, execution);
  }

  public Warehouse warehouse() {
    return warehouse;
  }

  WarehouseSchema schema() {
    return schema;
  }

  public PathPolicy paths() {
    return paths;
  }

  public Engine engine() {
    return engine.get();
  }

  public ConnectionState state() {
    return state;
  }

  public Settings settings() {
    return state.settings();
  }

  public Execution execution() {
    return execution;
  }

  public FileSources files() {
    return files;
  }

  public Names names() {
    return new Names(schema, state);
  }

  /** Returns a planner for a query that is about to run. It reads the cache, and fills it. */
  public Planner planner() {
    return new Planner(CatalogScope.withCache(this));
  }

  /** Returns a planner that runs nothing, and whose plans read files and not the cache. */
  public Planner resolver() {
    return new Planner(CatalogScope.withoutCache(this));
  }

  /** Returns the columns of a table or a view. A view that follows its query has that query's. */
  public List<ColumnDefinition> currentColumns(List<String> name) {
    Plan.Reference relation = names().reference(name);
    ViewDefinition view = relation.temporary() ? null : names().stored(name).view();
    if (view != null && SchemaMode.of(view.schemaMode()).followsQuery()) {
      try {
        return resolver().plan(Names.query(relation)).schema().fields().stream()
            .map(ColumnDefinition::of)
            .toList();
      } catch (TarnException e) {
        execution.warn(
            e.condition(), "These are the columns that the view was made with. " + e.detail());
      }
    }
    return names().columns(name);
  }

  /** Runs a plan, and returns at most this many of its rows. */
  public List<List<@Nullable Object>> firstRows(Plan plan, int limit) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    try (RowCursor cursor = engine().query(plan, execution)) {
      while (rows.size() < limit && cursor.next()) {
        List<@Nullable Object> row = new ArrayList<>();
        for (int i = 0; i < plan.schema().fields().size(); i++) {
          row.add(cursor.get(i));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  /** Returns the rows of a cached table or view, after reading them if they are out of date. */
  public Optional<HeldRows> cachedRows(Plan.Reference relation) {
    if (!state.cache().contains(relation)) {
      return Optional.empty();
    }
    Plan plan = resolver().plan(Names.query(relation));
    List<Object> inputs = new ArrayList<>(List.of(settings().capturedByView(), engine().name()));
    plan.references().forEach(reference -> inputs.add(version(reference)));
    List<Path> locations = plan.sources().stream().map(FileSource::location).toList();
    return Optional.of(
        state
            .cache()
            .rows(relation, Set.copyOf(inputs), locations, () -> engine().hold(plan, execution)));
  }

  /** Returns something that differs once any connection has changed what the name stands for. */
  private Object version(Plan.Reference reference) {
    List<String> name = reference.name();
    return reference.temporary()
        ? List.of(name, names().temporary(name), state.variables().find(name))
        : List.of(name, names().find(name).map(table -> List.of(table.id(), table.version())));
  }
}
