package dev.tarn.planner;

import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.api.TarnException;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.SparkType;
import dev.tarn.function.OperationBuilder;
import dev.tarn.parser.SqlText;
import dev.tarn.planner.rel.Operators;
import dev.tarn.planner.rel.Plans;
import dev.tarn.planner.resolve.Attribute;
import dev.tarn.planner.resolve.Scope;
import dev.tarn.table.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Turns whole rows of a lake table into the stored columns and the keys of their files, and checks
 * them.
 */
record PlacementPlanner(QueryPlanner planner, StructType table, Placement placement) {
  Plan plan(Plan rows) {
    List<ColumnRef> fields = Plans.columns(rows.root());
    List<RexNode> values = new ArrayList<>();
    placement.stored().forEach(column -> values.add(fields.get(table.names().indexOf(column))));
    placement
        .keys()
        .forEach(key -> values.add(value(key, fields.get(table.names().indexOf(key.column())))));
    Scope scope =
        Scope.of(
            IntStream.range(0, fields.size())
                .mapToObj(
                    i ->
                        new Attribute(
                            fields.get(i),
                            table.fields().get(i),
                            List.of(),
                            Attribute.Exposure.NAMED))
                .toList(),
            planner.settings());
    placement.checks().forEach(check -> values.set(0, checked(values.get(0), check, scope)));
    // The rows come from another analysis, whose names the new columns must not repeat.
    List<ColumnRef> placed =
        IntStream.range(0, values.size())
            .mapToObj(i -> new ColumnRef("placed" + i, SparkType.typeOf(values.get(i))))
            .toList();
    return new Plan(
        Operators.project(rows.root(), values, placed),
        new StructType(
            placed.stream().map(field -> new StructField(field.id(), field.dataType())).toList()),
        Set.of(),
        rows.sources(),
        rows.references());
  }

  private static RexNode value(Placement.Key key, ColumnRef column) {
    Function<Object, @Nullable Object> transform = key.transform();
    return transform == null
        ? column
        : new OperationBuilder(
                "partition field " + System.identityHashCode(key), key.type(), List.of(column))
            .java(arguments -> transform.apply(arguments.value(0)));
  }

  /** Returns the value, which fails in a row that breaks the check. */
  private RexNode checked(RexNode value, Placement.Check check, Scope scope) {
    RexNode holds;
    try {
      holds =
          new QueryPlanner(planner.environment().withoutSession())
              .resolver()
              .condition(SqlText.expression(check.sql(), planner.settings()), scope, "CHECK");
    } catch (TarnException e) {
      throw e.condition()
          .error(
              "Tarn cannot enforce "
                  + check.rule()
                  + ", so it does not write the table. "
                  + e.detail(),
              e);
    }
    RexNode failure =
        new OperationBuilder("check " + check.sql(), SparkType.typeOf(value), List.of(holds))
            .acceptingNull()
            .nondeterministic()
            .java(
                arguments -> {
                  throw check
                      .violation()
                      .error("A row breaks " + check.rule() + ". Nothing was written.");
                });
    return planner.functions().invoke("if", holds, value, failure);
  }
}
