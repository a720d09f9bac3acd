package dev.tarn.planner;

import static java.util.Objects.requireNonNull;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.expression.Literal;
import dev.tarn.expression.SparkType;
import dev.tarn.function.OperationBuilder;
import dev.tarn.parser.SqlText;
import dev.tarn.planner.resolve.Attribute;
import dev.tarn.planner.resolve.Scope;
import dev.tarn.value.Values;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rex.RexNode;

/** What a table demands of one column's values, and what it gives where a statement gives none. */
record ColumnRules(QueryPlanner planner, InsertTarget.Slot slot) {
  StructField field() {
    return slot.field();
  }

  boolean isGenerated() {
    return slot.generationSql() != null;
  }

  /** Refuses any value that a statement gives to a column that takes none. */
  void requireAssignable() {
    InsertTarget.Identity identity = slot.identity();
    if (identity != null && !identity.allowsExplicit()) {
      throw Condition.INVALID_OPERATION.error(
          Quoting.name(field().name())
              + " is GENERATED ALWAYS AS IDENTITY. Leave it out, or give DEFAULT.");
    }
  }

  /** Returns the next identity value, the default, or NULL. */
  RexNode defaultValue() {
    InsertTarget.Identity identity = slot.identity();
    if (identity != null) {
      return store(
          new OperationBuilder("identity " + field().name(), SimpleType.BIGINT, List.of())
              .nondeterministic()
              .java(arguments -> identity.next().getAsLong()));
    }
    return slot.defaultSql() == null
        ? store(Literal.NULL)
        : new ColumnExpressions(planner).defaultValue(slot.defaultSql(), field());
  }

  /** Returns a generated column's value, from the stored values of the others. */
  RexNode generated(Scope others) {
    return store(
        planner
            .resolver()
            .resolve(
                SqlText.expression(requireNonNull(slot.generationSql()), planner.settings()),
                others)
            .node());
  }

  /** Returns a value that was given for a generated column, which must be the computed one. */
  RexNode checked(RexNode given, RexNode computed) {
    return new OperationBuilder(
            "generated " + field().name(), SparkType.typeOf(given), List.of(given, computed))
        .acceptingNull()
        .java(
            arguments -> {
              if (!Objects.equals(Values.key(arguments.get(0)), Values.key(arguments.get(1)))) {
                throw Condition.CHECK_CONSTRAINT_VIOLATION.error(
                    "A value given for "
                        + Quoting.name(field().name())
                        + " is not what "
                        + slot.generationSql()
                        + " computes. Leave the column out.");
              }
              return arguments.get(0);
            });
  }

  /** Returns the value, which fails if it is NULL and the column forbids that. */
  RexNode required(RexNode value) {
    return field().nullable()
        ? value
        : new StoreAssignment(field().name(), planner.settings()).requireNotNull(value);
  }

  /** Converts a value that Tarn has made, and not the statement. */
  RexNode store(RexNode value) {
    return new StoreAssignment(field().name(), planner.settings())
        .assign(value, field().dataType());
  }

  Attribute newAttribute() {
    return new Attribute(
        planner.analysis().newColumn(field().dataType()),
        field(),
        List.of(),
        Attribute.Exposure.NAMED);
  }
}
