package dev.tarn.planner;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.expression.ColumnRef;
import dev.tarn.planner.resolve.Attribute;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/**
 * A planned query or part of one. The operator's fields include those of the columns, in any order,
 * and two columns may share a field.
 */
record Rows(RelNode operator, List<Attribute> columns) {
  List<Attribute> visible() {
    return columns.stream().filter(Attribute::isVisible).toList();
  }

  List<ColumnRef> refs() {
    return visible().stream().map(Attribute::ref).toList();
  }

  List<DataType> types() {
    return refs().stream().map(ColumnRef::dataType).toList();
  }

  Rows with(RelNode newOperator) {
    return new Rows(newOperator, columns);
  }

  Rows qualified(List<String> qualifier) {
    return new Rows(
        operator,
        columns.stream()
            .filter(column -> column.isVisible() || column.isFileFact())
            .map(column -> column.qualified(qualifier))
            .toList());
  }

  /** Gives the columns new names, or keeps theirs if none are given. */
  Rows renamed(List<String> names, Condition mismatch) {
    List<Attribute> visible = visible();
    if (names.isEmpty()) {
      return this;
    } else if (names.size() != visible.size()) {
      throw mismatch.error(
          "There are "
              + names.size()
              + " column name(s) for a query with "
              + visible.size()
              + " column(s).");
    }
    return new Rows(
        operator,
        IntStream.range(0, names.size())
            .mapToObj(i -> visible.get(i).renamed(names.get(i)))
            .toList());
  }
}
