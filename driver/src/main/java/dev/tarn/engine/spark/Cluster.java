package dev.tarn.engine.spark;

import dev.tarn.api.SimpleType;
import dev.tarn.api.TarnException;
import dev.tarn.engine.Engine;
import dev.tarn.engine.StagedFile;
import dev.tarn.engine.WriteRequest;
import dev.tarn.engine.spark.cluster.ClusterSession;
import dev.tarn.format.FileColumn;
import dev.tarn.planner.Plan;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import dev.tarn.storage.Scratch;
import dev.tarn.store.Location;
import dev.tarn.value.RowCursor;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;

/** What one connection has on a cluster: a session, its views, and the folders that they read. */
final class Cluster implements AutoCloseable {
  private final ClusterSession session;
  private final Scratch scratch;
  private final Engine embedded;
  private final SessionViews views;
  private final Map<String, Boolean> formats = new HashMap<>();

  Cluster(ClusterSession session, Scratch scratch, Engine embedded) {
    this.session = session;
    this.scratch = scratch;
    this.embedded = embedded;
    this.views = new SessionViews(session, scratch);
  }

  ClusterSession session() {
    return session;
  }

  Scratch scratch() {
    return scratch;
  }

  SessionViews views() {
    return views;
  }

  void execute(String sql, Settings settings, Execution execution) {
    session.configure(settings, execution);
    session.execute(sql, execution);
  }

  List<StagedFile> writeEmbedded(RelNode rows, WriteRequest request, Execution execution) {
    Plan plan = new Plan(rows, FileColumn.row(request.columns()), Set.of(), List.of(), Set.of());
    return embedded.write(plan, request, execution);
  }

  /** Returns how many files that are not empty Spark finds below a folder. */
  long countFiles(Location folder, Execution execution) {
    String view = views.newName();
    session.execute(
        SessionViews.overFolder(
            view, List.of(), "binaryFile", Map.of("recursiveFileLookup", "true"), folder),
        execution);
    Statement counting = session.start("SELECT count(1) FROM " + view, execution);
    long count;
    try (RowCursor rows =
        new ClusterCursor(session, counting, List.of(SimpleType.BIGINT), execution)) {
      count = rows.next() && rows.get(0) instanceof Long files ? files : 0;
    }
    session.execute("DROP VIEW " + view, execution);
    return count;
  }

  /** Spark has Avro only if a module has been added to it. */
  boolean hasFormat(String format, Settings settings, Execution execution) {
    return !format.equals("avro")
        || formats.computeIfAbsent(format, unused -> canMakeView(format, settings, execution));
  }

  @Override
  public void close() {
    session.close();
    views.discard();
  }

  private boolean canMakeView(String format, Settings settings, Execution execution) {
    try {
      views.find(
          format,
          (name, folder) ->
              execute(
                  SessionViews.overFolder(
                      name, List.of("n INT"), format, Map.of(), folder.location()),
                  settings,
                  execution));
      return true;
    } catch (TarnException e) {
      if (e.detail().contains("Failed to find")) {
        return false;
      }
      throw e;
    }
  }
}
