package dev.tarn.planner;

import dev.tarn.api.DataType;
import dev.tarn.api.StructType;
import dev.tarn.expression.Aggregation;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Literal;
import dev.tarn.expression.SortKey;
import dev.tarn.format.FileFact;
import dev.tarn.function.FunctionContext;
import dev.tarn.planner.rel.HeldRows;
import dev.tarn.planner.rel.HeldScan;
import dev.tarn.planner.rel.InlineRows;
import dev.tarn.planner.rel.Operators;
import dev.tarn.planner.rel.Plans;
import dev.tarn.planner.rel.Scan;
import dev.tarn.planner.resolve.Attribute;
import dev.tarn.table.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The plans that read the held result of a {@link ChangePlan}, and the files that it has named. */
public final class RewritePlans {
  /**
   * Stands for the file of the changed rows that go into none of the files which they came from.
   */
  public static final int ELSEWHERE = Integer.MAX_VALUE;

  private final Analysis analysis;
  private final FunctionContext functions;

  RewritePlans(Analysis analysis) {
    this.analysis = analysis;
    functions = analysis.functions(analysis.context().settings());
  }

  /**
   * Changed rows that an engine holds.
   *
   * @param staysInPlace whether an updated row goes with the others of its file
   */
  public record Changes(HeldRows rows, List<DataType> types, boolean staysInPlace) {}

  /** Returns the file, the row and the effect of each change. */
  public Plan effects(Changes changes) {
    RelNode held = scan(changes);
    return plan(select(held, Plans.columns(held).subList(0, ChangePlan.FIRST_VALUE)));
  }

  public Plan count(Snapshot files) {
    Aggregation count = (Aggregation) functions.invoke("count", Literal.of(1));
    return plan(
        Operators.groupBy(scan(files, false), Map.of(), Map.of(count, analysis.newColumn(count))));
  }

  /** Returns a plan of rows that are in memory. */
  public Plan values(StructType schema, List<List<@Nullable Object>> rows) {
    return plan(new InlineRows(schema.children().stream().map(analysis::newColumn).toList(), rows));
  }

  /** Returns the rows of some files as they are stored. */
  public Plan copy(Snapshot files) {
    Scan scan = scan(files, false);
    return plan(select(scan, tableColumns(scan)));
  }

  /**
   * Returns the rows of some files, and the changed rows of the files with these numbers.
   *
   * @param inOrder whether each row keeps its place in the one file
   */
  public Plan merge(Snapshot files, Changes changes, int first, int last, boolean inOrder) {
    Scan scan = scan(files, inOrder);
    RelNode held = scan(changes);
    List<ColumnRef> fields = Plans.columns(held);
    RexNode file =
        changes.staysInPlace
            ? functions.invoke("coalesce", fields.get(ChangePlan.FILE), Literal.of(ELSEWHERE))
            : Literal.of(ELSEWHERE);
    RexNode wanted =
        functions.invoke(
            "and",
            functions.invoke(
                "=", fields.get(ChangePlan.EFFECT), Literal.of(ChangePlan.Effect.WRITE.ordinal())),
            functions.invoke(
                "between",
                last == ELSEWHERE || !changes.staysInPlace ? file : fields.get(ChangePlan.FILE),
                Literal.of(first),
                Literal.of(last)));
    List<ColumnRef> kept = new ArrayList<>(tableColumns(scan));
    List<ColumnRef> changed =
        new ArrayList<>(fields.subList(ChangePlan.FIRST_VALUE, fields.size()));
    int width = kept.size();
    if (inOrder) {
      kept.add(Plans.columns(scan).get(width + FileFact.ROW_INDEX.ordinal()));
      changed.add(fields.get(ChangePlan.ROW));
    }
    RelNode all =
        LogicalUnion.create(
            List.of(select(scan, kept), select(Operators.filter(held, wanted), changed)), true);
    return plan(
        inOrder
            ? select(
                Operators.sort(all, List.of(new SortKey(kept.get(width), false, false))),
                kept.subList(0, width))
            : all);
  }

  private RelNode scan(Changes changes) {
    return new HeldScan(changes.rows, changes.types.stream().map(analysis::newColumn).toList());
  }

  private Scan scan(Snapshot files, boolean withFacts) {
    Stream<DataType> facts =
        withFacts ? Stream.of(FileFact.values()).map(FileFact::type) : Stream.empty();
    return new Scan(
        files,
        Stream.concat(files.schema().children().stream(), facts).map(analysis::newColumn).toList());
  }

  private static List<ColumnRef> tableColumns(Scan scan) {
    return scan.source().columnOrder().stream().map(Plans.columns(scan)::get).toList();
  }

  private static RelNode select(RelNode rows, List<ColumnRef> columns) {
    return Operators.project(rows, columns, columns);
  }

  private Plan plan(RelNode rows) {
    return analysis.finish(
        new Rows(
            rows,
            Plans.columns(rows).stream().map(field -> new Attribute(field, field.id())).toList()));
  }
}
