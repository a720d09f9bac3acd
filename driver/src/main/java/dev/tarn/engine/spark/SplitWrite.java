package dev.tarn.engine.spark;

import dev.tarn.engine.StagedFile;
import dev.tarn.engine.WriteRequest;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.format.parquet.ParquetFormat;
import dev.tarn.planner.rel.Plans;
import dev.tarn.spi.Execution;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;

/**
 * A write that Spark cannot finish: of another format than Parquet, with buckets, or with values
 * that only Tarn can give, such as those of an identity column. Spark computes the rows, and the
 * embedded engine makes the table's files from them.
 *
 * @param onCluster the part of the plan that Spark runs
 * @param embedded the projections above that part, from the bottom up
 */
record SplitWrite(RelNode onCluster, List<Project> embedded) {
  static SplitWrite of(RelNode root) {
    List<Project> top = new ArrayList<>();
    int kept = 0;
    for (RelNode node = root; node instanceof Project project; node = project.getInput()) {
      top.add(project);
      if (project.getProjects().stream()
          .anyMatch(
              value -> Expressions.contains(value, part -> !Expressions.hasSparkForm(part)))) {
        kept = top.size();
      }
    }
    List<Project> embedded = new ArrayList<>(top.subList(0, kept));
    Collections.reverse(embedded);
    return new SplitWrite(kept == 0 ? root : embedded.get(0).getInput(), embedded);
  }

  boolean isNeededFor(WriteRequest request) {
    return !embedded.isEmpty()
        || !(request.format() instanceof ParquetFormat)
        || request.bucketing() != null
        || request.encoding().ids() != null
        || request.context().maxRecordsPerFile() > 0;
  }

  List<StagedFile> run(Cluster cluster, WriteRequest request, Execution execution) {
    List<ColumnRef> columns = Plans.columns(onCluster);
    WriteRequest carriers =
        Carriers.request(
            request.staging(),
            columns.stream().map(ColumnRef::dataType).toList(),
            request.context().settings(),
            execution);
    List<StagedFile> computed = new ParquetInsert(cluster, onCluster, carriers).run(execution);
    RelNode rows =
        Carriers.read(request.staging().location(), Carriers.scan(carriers, computed), columns);
    for (Project project : embedded) {
      rows = project.copy(project.getTraitSet(), rows, project.getProjects(), project.getRowType());
    }
    return cluster.writeEmbedded(rows, request, execution);
  }
}
