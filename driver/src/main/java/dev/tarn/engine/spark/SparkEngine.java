package dev.tarn.engine.spark;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.engine.Engine;
import dev.tarn.engine.StagedFile;
import dev.tarn.engine.WriteRequest;
import dev.tarn.engine.spark.cluster.ClusterAddress;
import dev.tarn.engine.spark.cluster.ClusterSession;
import dev.tarn.engine.spark.emit.QueryWriter;
import dev.tarn.engine.spark.emit.Sources;
import dev.tarn.expression.ColumnRef;
import dev.tarn.format.FileScan;
import dev.tarn.planner.Plan;
import dev.tarn.planner.rel.HeldRows;
import dev.tarn.planner.rel.Leaf;
import dev.tarn.planner.rel.Plans;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import dev.tarn.storage.Scratch;
import dev.tarn.storage.Warehouse;
import dev.tarn.store.WorkFolder;
import dev.tarn.value.RowCursor;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one connection's plans in a session on a Spark cluster, which opens when first needed. */
public final class SparkEngine implements Engine {
  private static final long POLL_MILLIS = 50;

  private final ClusterAddress address;
  private final Supplier<Settings> settings;
  private final Warehouse warehouse;
  private final Engine embedded;

  /** A session has one set of settings, so statements take turns until they have their results. */
  private final ReentrantLock turn = new ReentrantLock();

  private @Nullable Scratch scratch;
  private @Nullable Cluster cluster;

  /** Makes an engine that leaves to {@code embedded} the files that Spark cannot read or write. */
  public SparkEngine(
      ClusterAddress address, Supplier<Settings> settings, Warehouse warehouse, Engine embedded) {
    this.address = address;
    this.settings = settings;
    this.warehouse = warehouse;
    this.embedded = embedded;
  }

  @Override
  public String name() {
    return "spark";
  }

  @Override
  public RowCursor query(Plan plan, Execution execution) {
    List<ColumnRef> columns = Plans.columns(plan.root());
    StringJoiner select = new StringJoiner(", ", "SELECT ", "").setEmptyValue("SELECT 0");
    columns.forEach(
        column ->
            select.add(Encoding.column(column.id(), column.dataType()) + " AS " + column.id()));
    Settings current = settings.get();
    return inTurn(
        execution,
        open -> {
          String rows =
              new QueryWriter(new ClusterSources(open, current, execution)).write(plan.root());
          ClusterSession session = open.session();
          session.configure(current, execution);
          return new ClusterCursor(
              session,
              session.start(select + " FROM (" + rows + ")", execution),
              types(plan),
              execution);
        });
  }

  @Override
  public List<StagedFile> write(Plan plan, WriteRequest request, Execution execution) {
    SplitWrite split = SplitWrite.of(plan.root());
    return inTurn(
        execution,
        open ->
            split.isNeededFor(request)
                ? split.run(open, request, execution)
                : new ParquetInsert(open, plan.root(), request).run(execution));
  }

  @Override
  public HeldRows hold(Plan plan, Execution execution) {
    return inTurn(
        execution,
        open -> {
          WorkFolder folder = open.scratch().newFolder();
          try {
            WriteRequest request = Carriers.request(folder, types(plan), settings.get(), execution);
            List<StagedFile> files = new ParquetInsert(open, plan.root(), request).run(execution);
            return new HeldFiles(folder, Carriers.scan(request, files));
          } catch (RuntimeException e) {
            folder.discard();
            throw e;
          }
        });
  }

  @Override
  public String explain(Plan plan) {
    return new QueryWriter(new NamedSources()).write(SplitWrite.of(plan.root()).onCluster());
  }

  @Override
  public synchronized void close() {
    try {
      if (cluster != null) {
        cluster.close();
      }
    } finally {
      if (scratch != null) {
        scratch.close();
      }
    }
  }

  private <T> T inTurn(Execution execution, Function<Cluster, T> work) {
    try {
      while (!turn.tryLock(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        execution.checkRunning();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Condition.QUERY_CANCELED.error("The statement's thread was interrupted.", e);
    }
    try {
      Cluster open = connected(execution);
      open.views().trim(execution);
      return work.apply(open);
    } finally {
      turn.unlock();
    }
  }

  private synchronized Cluster connected(Execution execution) {
    if (cluster != null && cluster.session().isLost()) {
      cluster.close();
      cluster = null;
    }
    if (scratch == null) {
      scratch = warehouse.scratch();
    }
    if (cluster == null) {
      cluster = new Cluster(ClusterSession.open(address, execution), scratch, embedded);
    }
    return cluster;
  }

  private static List<DataType> types(Plan plan) {
    return Plans.columns(plan.root()).stream().map(ColumnRef::dataType).toList();
  }

  /** The rows of a cached table, as files that the cluster can read. */
  record HeldFiles(WorkFolder folder, FileScan files) implements HeldRows {
    @Override
    public void close() {
      folder.discard();
    }
  }

  /** Stands in for the views that a run would make, so that EXPLAIN needs no cluster. */
  private static final class NamedSources implements Sources {
    private int count;

    @Override
    public String leaf(Leaf leaf, List<Integer> used) {
      return "source" + count++;
    }

    @Override
    public String view(String query, Settings captured) {
      return "(" + query + ")";
    }
  }
}
