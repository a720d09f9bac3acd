package dev.tarn.planner.resolve;

import dev.tarn.api.DataType;
import dev.tarn.expression.SparkType;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A resolved expression.
 *
 * @param label words the expression as Spark does; only a select item without a name needs it
 * @param name the name that it gives a result column, if it is a column, a field or an alias
 * @param column the column that it is, if it is nothing more
 */
public record Term(
    RexNode node, Supplier<String> label, @Nullable String name, @Nullable Attribute column) {
  public Term(RexNode node, Supplier<String> label) {
    this(node, label, null, null);
  }

  public static Term named(RexNode node, String name) {
    return new Term(node, () -> name, name, null);
  }

  public DataType type() {
    return SparkType.typeOf(node);
  }

  public Term with(RexNode newNode) {
    return new Term(newNode, label, name, column);
  }

  public Term unnamed() {
    return new Term(node, label);
  }

  public String resultName() {
    return name != null ? name : label.get();
  }
}
