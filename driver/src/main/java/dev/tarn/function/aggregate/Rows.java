package dev.tarn.function.aggregate;

import static dev.tarn.api.SimpleType.BIGINT;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.expression.Aggregation;
import dev.tarn.expression.SortKey;
import dev.tarn.expression.SparkType;
import dev.tarn.function.Call;
import dev.tarn.function.Coercion;
import dev.tarn.function.OperationBuilder;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The rows that a call aggregates: those of its group or its window, under its modifiers. */
final class Rows {
  private final Call call;
  private final Aggregation.Modifiers modifiers;

  /** The clauses that only some functions take. */
  enum Clause {
    DISTINCT("DISTINCT"),
    FILTER("FILTER"),
    NULLS("IGNORE NULLS or RESPECT NULLS"),
    WITHIN_GROUP("WITHIN GROUP");

    private final String text;

    Clause(String text) {
      this.text = text;
    }

    private boolean isIn(Aggregation.Modifiers modifiers) {
      return switch (this) {
        case DISTINCT -> modifiers.distinct();
        case FILTER -> modifiers.filter() != null;
        case NULLS -> modifiers.nulls() != Aggregation.Nulls.UNSTATED;
        case WITHIN_GROUP -> !modifiers.order().isEmpty();
      };
    }
  }

  private Rows(Call call, Aggregation.Modifiers modifiers) {
    this.call = call;
    this.modifiers = modifiers;
  }

  /** Returns the rows of an aggregate function that takes DISTINCT, FILTER and these clauses. */
  static Rows of(Call call, Clause... others) {
    Set<Clause> allowed = EnumSet.of(Clause.DISTINCT, Clause.FILTER);
    allowed.addAll(List.of(others));
    if (call.modifiers().distinct() && call.modifiers().window() != null) {
      throw Condition.DISTINCT_WINDOW_FUNCTION_UNSUPPORTED.error(
          Quoting.name(call.name())
              + " cannot take DISTINCT together with OVER. Use size(collect_set(...)) to count.");
    }
    return taking(call, allowed);
  }

  /** Returns the rows of a function that takes only these clauses. */
  static Rows taking(Call call, Set<Clause> allowed) {
    for (Clause clause : Clause.values()) {
      if (clause.isIn(call.modifiers()) && !allowed.contains(clause)) {
        throw Condition.INVALID_SQL_SYNTAX.error(
            Quoting.name(call.name()) + " cannot take " + clause.text + ".");
      }
    }
    return new Rows(call, call.modifiers()).ignoringNulls(false).orderedBy(List.of());
  }

  /** Returns the error for a WITHIN GROUP clause that is missing or wrong. */
  static TarnException badOrder(Call call, String requirement) {
    return Condition.INVALID_WITHIN_GROUP_EXPRESSION.error(
        Quoting.name(call.name()) + " " + requirement + ".");
  }

  /** Returns the one key of a function that takes its values from WITHIN GROUP. */
  static SortKey onlyKey(Call call) {
    if (call.modifiers().order().size() != 1) {
      throw badOrder(call, "needs WITHIN GROUP (ORDER BY ...) with one key");
    } else if (call.modifiers().distinct()) {
      throw badOrder(call, "cannot take DISTINCT together with WITHIN GROUP");
    }
    return call.modifiers().order().get(0);
  }

  /** Returns an argument, and refuses one whose values cannot be compared. */
  static RexNode orderable(Call call, int index) {
    if (!Coercion.isOrderable(call.type(index))) {
      throw call.mismatch(index, "of a type that can be sorted");
    }
    return call.argument(index);
  }

  Rows where(RexNode condition) {
    RexNode filter =
        modifiers.filter() == null ? condition : call.invoke("and", modifiers.filter(), condition);
    return with(modifiers.distinct(), modifiers.ignoreNulls(), filter, modifiers.order());
  }

  /** Returns the rows in which none of the values is NULL. */
  Rows having(RexNode... values) {
    Rows rows = this;
    for (RexNode value : values) {
      rows = rows.where(call.invoke("isnotnull", value));
    }
    return rows;
  }

  Rows distinct() {
    return with(true, modifiers.ignoreNulls(), modifiers.filter(), modifiers.order());
  }

  Rows ignoringNulls(boolean ignore) {
    return with(modifiers.distinct(), ignore, modifiers.filter(), modifiers.order());
  }

  Rows orderedBy(List<SortKey> order) {
    return with(modifiers.distinct(), modifiers.ignoreNulls(), modifiers.filter(), order);
  }

  /** Returns a call of the engine's function of this name. */
  RexNode aggregate(String function, DataType type, RexNode... arguments) {
    return new Aggregation(function, type, List.of(arguments), modifiers);
  }

  RexNode count(RexNode value) {
    return aggregate("count", BIGINT, value);
  }

  /** Returns an array of the values, which is NULL if there are no rows. */
  RexNode list(RexNode value) {
    return aggregate("list", new ArrayType(SparkType.typeOf(value)), value);
  }

  /** Returns an array of the values that are not NULL, which is NULL if there are none. */
  RexNode values(RexNode value) {
    return having(value).list(value);
  }

  /** Starts the operation that turns the engine's aggregates into the call's result. */
  OperationBuilder finish(DataType type, RexNode... operands) {
    return new OperationBuilder(call.name(), type, List.of(operands));
  }

  private Rows with(
      boolean distinct, boolean ignoreNulls, @Nullable RexNode filter, List<SortKey> order) {
    return new Rows(
        call,
        new Aggregation.Modifiers(
            distinct,
            ignoreNulls ? Aggregation.Nulls.IGNORE : Aggregation.Nulls.UNSTATED,
            filter,
            order,
            modifiers.window()));
  }
}
