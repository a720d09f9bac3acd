package dev.tarn.calcite;

import dev.tarn.api.Catalog;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.catalog.TableName;
import dev.tarn.command.Names;
import dev.tarn.command.api.CommandCatalog;
import dev.tarn.command.dispatch.Commands;
import dev.tarn.command.state.ConnectionState;
import dev.tarn.engine.Engine;
import dev.tarn.engine.duckdb.DuckDbEngine;
import dev.tarn.engine.spark.SparkEngine;
import dev.tarn.engine.spark.cluster.ClusterAddress;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Position;
import dev.tarn.parser.ast.Query;
import dev.tarn.parser.statement.QueryStatement;
import dev.tarn.parser.statement.Statement;
import dev.tarn.setting.Secrets;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import dev.tarn.spi.Result;
import dev.tarn.storage.Warehouse;
import dev.tarn.storage.listing.PathPolicy;
import dev.tarn.store.local.LocalPaths;
import dev.tarn.value.RowCursor;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All that one connection holds: its warehouse, its state and its way to the engine. */
public final class Workspace implements AutoCloseable {
  /** Engines last as long as the process, so that a new connection need not start one. */
  private static final Map<List<String>, Engine> ENGINES = new ConcurrentHashMap<>();

  private final Warehouse warehouse;

  private final Engine embedded;
  private final SparkEngine spark;
  private final ConnectionState state;
  private final Names names;

  private Workspace(
      Warehouse warehouse, Engine embedded, ClusterAddress cluster, Settings settings) {
    this.warehouse = warehouse;

    this.embedded = embedded;
    this.state = new ConnectionState(warehouse.root(), settings);
    this.spark = new SparkEngine(cluster, state::settings, warehouse, embedded);
    this.names =
        new Names(new TarnSchemaFactory().create(warehouse, state.database(), this::read), state);
  }

  /** The arguments are those of {@link dev.tarn.spi.BackendFactory#open}. */
  public static Workspace open(
      @Nullable Path folder, Map<String, String> properties, @Nullable List<Path> allowedFolders) {
    Settings settings = Settings.of(properties);
    Engine engine =
        ENGINES.computeIfAbsent(
            List.of(
                settings.get(Setting.ENGINE_MEMORY_MEGABYTES),
                settings.get(Setting.ENGINE_THREADS)),
            unused -> new DuckDbEngine(settings));
    Warehouse warehouse =
        Warehouse.open(
            folder != null
                ? LocalPaths.location(folder)
                : PathPolicy.parse(
                    settings.get(Setting.WAREHOUSE_DIR), LocalPaths.workingDirectory()),
            settings,
            allowedFolders == null
                ? null
                : allowedFolders.stream().map(LocalPaths::location).toList());
    Map<String, String> values = new HashMap<>(settings.values());
    // Nothing that a statement can reach, such as ${...}, may hold a password.
    for (Setting secret :
        List.of(
            Setting.METASTORE_URL,
            Setting.METASTORE_PASSWORD,
            Setting.SPARK_URL,
            Setting.SPARK_PASSWORD)) {
      values.computeIfPresent(secret.key(), Secrets::hide);
    }
    values.put(Setting.WAREHOUSE_DIR.key(), warehouse.root().uri());
    try {
      return new Workspace(warehouse, engine, ClusterAddress.of(settings), new Settings(values));
    } catch (RuntimeException e) {
      warehouse.close();
      throw e;
    }
  }

  public Warehouse warehouse() {
    return warehouse;
  }

  public ConnectionState state() {
    return state;
  }

  public Commands commands(Execution execution) {
    return new Commands(names, warehouse, this::engine, state, execution);
  }

  /** Returns the Java API, whose statements go to a runner. */
  public Catalog catalog(Function<Statement, Result> runner) {
    return new CommandCatalog(
        names,
        warehouse,
        warehouse.paths(),
        state::settings,
        statement -> commands(new Execution()).of(statement).columns(),
        runner);
  }

  private Engine engine() {
    return state.settings().usesSpark() ? spark : embedded;
  }

  RowCursor read(TableName table, List<StructField> columns) {
    List<Expr> values =
        columns.stream()
            .<Expr>map(
                column ->
                    new Expr.Cast(
                        Expr.Name.of(column.name()), column.dataType(), false, Position.NONE))
            .toList();
    Query query =
        new Query.Select(
            new Query.TableName(List.of(table.database(), table.table()), Position.NONE),
            values.isEmpty() ? List.of(new Expr.Constant(SimpleType.INT, 1)) : values);
    return ((Result.Rows) commands(new Execution()).of(new QueryStatement(query)).run()).cursor();
  }

  @Override
  public void close() {
    state.close();
    spark.close();
    warehouse.close();
  }
}
