package dev.tarn.planner;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.StructField;
import dev.tarn.function.Coercion;
import dev.tarn.parser.ast.Query;
import dev.tarn.planner.resolve.Attribute;
import dev.tarn.planner.resolve.ExpressionResolver;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalIntersect;
import org.apache.calcite.rel.logical.LogicalMinus;
import org.apache.calcite.rel.logical.LogicalUnion;

/** Plans UNION, INTERSECT and EXCEPT. */
final class SetPlanner {
  private final QueryPlanner planner;

  SetPlanner(QueryPlanner planner) {
    this.planner = planner;
  }

  Rows plan(Query.Combined query) {
    List<Rows> inputs = query.inputs().stream().map(planner::plan).toList();
    List<DataType> types =
        ExpressionResolver.at(query.position(), () -> commonTypes(inputs, query.operator()));
    if (query.operator() != Query.SetOperator.UNION || !query.all()) {
      requireComparable(types, query.operator().name());
    }
    List<Rows> converted = inputs.stream().map(input -> planner.cast(input, types)).toList();
    List<RelNode> operators = converted.stream().map(Rows::operator).toList();
    RelNode combined =
        switch (query.operator()) {
          case UNION -> LogicalUnion.create(operators, query.all());
          case INTERSECT -> LogicalIntersect.create(operators, query.all());
          case EXCEPT -> LogicalMinus.create(operators, query.all());
        };
    return new Rows(combined, converted.get(0).columns().stream().map(SetPlanner::plain).toList());
  }

  static void requireComparable(List<DataType> types, String operation) {
    if (!types.stream().allMatch(Coercion::isOrderable)) {
      throw Condition.UNSUPPORTED_FEATURE.error(
          operation + " compares whole rows, so it cannot have a MAP or INTERVAL column.");
    }
  }

  List<DataType> commonTypes(List<Rows> inputs, Query.SetOperator operator) {
    List<DataType> common = new ArrayList<>(inputs.get(0).types());
    for (Rows input : inputs.subList(1, inputs.size())) {
      List<DataType> types = input.types();
      if (types.size() != common.size()) {
        throw Condition.NUM_COLUMNS_MISMATCH.error(
            operator
                + " has "
                + common.size()
                + " column(s) on one side and "
                + types.size()
                + " on the other.");
      }
      for (int i = 0; i < types.size(); i++) {
        String mismatch =
            "Column "
                + (i + 1)
                + " of "
                + operator
                + " is "
                + common.get(i).sql()
                + " on one side and "
                + types.get(i).sql()
                + " on the other. Add a CAST.";
        common.set(
            i,
            Coercion.commonType(
                    List.of(common.get(i), Coercion.withNamesOf(common.get(i), types.get(i))),
                    planner.settings())
                .orElseThrow(() -> Condition.INCOMPATIBLE_COLUMN_TYPE.error(mismatch)));
      }
    }
    return common;
  }

  /** The other inputs' values need not obey the first one's length limit or NOT NULL. */
  static Attribute plain(Attribute column) {
    return new Attribute(
        column.ref(),
        new StructField(column.name(), column.ref().dataType()),
        column.qualifier(),
        column.exposure());
  }
}
