package dev.tarn.planner.schema;

import dev.tarn.api.StructField;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.expression.Operation;
import dev.tarn.spi.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.enumerable.JavaRowFormat;
import org.apache.calcite.adapter.enumerable.PhysTypeImpl;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.convert.ConverterRule;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableModify;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.ColumnStrategy;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql2rel.InitializerContext;
import org.apache.calcite.sql2rel.InitializerExpressionFactory;
import org.apache.calcite.sql2rel.NullInitializerExpressionFactory;
import org.apache.calcite.util.BuiltInMethod;
import org.jspecify.annotations.Nullable;

/** An INSERT in Calcite's plan, which hands all its rows to Tarn as one statement. */
final class CatalogInsert extends TableModify implements EnumerableRel {
  private static final SqlOperator OMITTED =
      new SqlSpecialOperator("DEFAULT among other values", SqlKind.OTHER);

  /** Marks the columns that the statement leaves out, so that Tarn fills them by its own rules. */
  static final InitializerExpressionFactory OMITTED_COLUMNS =
      new NullInitializerExpressionFactory() {
        @Override
        public ColumnStrategy generationStrategy(RelOptTable table, int column) {
          return ColumnStrategy.DEFAULT;
        }

        @Override
        public RexNode newColumnDefaultValue(
            RelOptTable table, int column, InitializerContext context) {
          return context
              .getRexBuilder()
              .makeCall(
                  table.getRowType().getFieldList().get(column).getType(), OMITTED, List.of());
        }
      };

  private static final RelOptRule RULE =
      new ConverterRule(
          ConverterRule.Config.INSTANCE.withConversion(
              CatalogInsert.class,
              Convention.NONE,
              EnumerableConvention.INSTANCE,
              "TarnInsertRule")) {
        @Override
        public RelNode convert(RelNode insert) {
          return insert.copy(
              insert.getTraitSet().replace(EnumerableConvention.INSTANCE),
              convertList(insert.getInputs(), EnumerableConvention.INSTANCE));
        }
      };

  private final ToLongFunction<Enumerable<Object[]>> sink;

  private CatalogInsert(
      RelTraitSet traits,
      RelOptTable table,
      Prepare.CatalogReader catalog,
      RelNode rows,
      ToLongFunction<Enumerable<Object[]>> sink) {
    super(rows.getCluster(), traits, table, catalog, rows, Operation.INSERT, null, null, true);
    this.sink = sink;
  }

  static CatalogInsert of(
      RelOptTable table,
      Prepare.CatalogReader catalog,
      RelNode rows,
      TableDefinition definition,
      SchemaAccess access) {
    RelOptCluster cluster = rows.getCluster();
    cluster.getPlanner().addRule(RULE);
    List<StructField> all = definition.schema().erased().fields();
    Project project = rows instanceof Project found ? found : null;
    List<Integer> given =
        IntStream.range(0, all.size())
            .filter(
                i ->
                    project == null
                        || !(project.getProjects().get(i) instanceof RexCall call
                            && call.getOperator().equals(OMITTED)))
            .boxed()
            .toList();
    List<RexNode> values = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      RelDataType type = table.getRowType().getFieldList().get(i).getType();
      RexNode value =
          project == null
              ? cluster.getRexBuilder().makeInputRef(rows, i)
              : project.getProjects().get(i);
      values.add(
          given.contains(i)
              ? cluster.getRexBuilder().ensureType(type, value, false)
              : cluster.getRexBuilder().makeNullLiteral(type));
    }
    RelNode input =
        LogicalProject.create(
            project == null ? rows : project.getInput(),
            List.of(),
            values,
            table.getRowType().getFieldNames(),
            Set.of());
    List<StructField> columns = given.stream().map(all::get).toList();
    return new CatalogInsert(
        cluster.traitSetOf(Convention.NONE),
        table,
        catalog,
        input,
        computed ->
            access.insert(
                definition.name(),
                columns,
                computed
                    .select(
                        row ->
                            IntStream.range(0, given.size())
                                .<@Nullable Object>mapToObj(
                                    i ->
                                        CalciteForms.fromCalcite(
                                            row[given.get(i)], columns.get(i).dataType()))
                                .toList())
                    .toList()));
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new CatalogInsert(traits, table, catalogReader, sole(inputs), sink);
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer preference) {
    BlockBuilder block = new BlockBuilder();
    Result input = implementor.visitChild(this, 0, (EnumerableRel) getInput(), Prefer.ARRAY);
    Expression rows =
        input.physType.convertTo(block.append("rows", input.block), JavaRowFormat.ARRAY);
    Expression count =
        Expressions.call(
            implementor.stash(sink, ToLongFunction.class),
            "applyAsLong",
            Expressions.convert_(rows, Object.class));
    block.add(
        Expressions.return_(
            null,
            Expressions.call(BuiltInMethod.SINGLETON_ENUMERABLE.method, Expressions.box(count))));
    return implementor.result(
        PhysTypeImpl.of(implementor.getTypeFactory(), getRowType(), JavaRowFormat.SCALAR),
        block.toBlock());
  }
}
