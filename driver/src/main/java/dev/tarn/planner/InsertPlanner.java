package dev.tarn.planner;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Literal;
import dev.tarn.expression.SparkType;
import dev.tarn.function.OperationBuilder;
import dev.tarn.parser.SqlText;
import dev.tarn.parser.ast.Query;
import dev.tarn.planner.rel.Operators;
import dev.tarn.planner.rel.Plans;
import dev.tarn.planner.resolve.Attribute;
import dev.tarn.planner.resolve.Scope;
import dev.tarn.planner.resolve.Suggestions;
import dev.tarn.planner.resolve.WallClocks;
import dev.tarn.spi.TypedValue;
import dev.tarn.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/** Turns the rows of an INSERT's query into whole rows of its table. */
final class InsertPlanner {
  private final QueryPlanner planner;
  private final InsertTarget target;
  private final InsertSource source;

  /** For each table column that the query supplies, the index of the query's column. */
  private final Map<Integer, Integer> supplied = new HashMap<>();

  InsertPlanner(QueryPlanner planner, Query query, InsertTarget target) {
    this.planner = planner;
    this.target = target;
    this.source = InsertSource.plan(planner, WallClocks.align(query, this::hasNoZone));
  }

  Rows plan() {
    matchColumns();
    List<InsertTarget.Slot> slots = target.columns();
    // Generated columns read the stored values of the others, which are therefore computed first.
    List<RexNode> values = new ArrayList<>(Plans.columns(source.operator()));
    List<ColumnRef> fields = new ArrayList<>(Plans.columns(source.operator()));
    List<Attribute> columns =
        slots.stream()
            .map(
                slot ->
                    new Attribute(
                        planner.analysis().newColumn(slot.field().dataType()),
                        slot.field(),
                        List.of(),
                        Attribute.Exposure.NAMED))
            .toList();
    for (int i = 0; i < slots.size(); i++) {
      if (slots.get(i).generationSql() == null) {
        values.add(plainValue(i));
        fields.add(columns.get(i).ref());
      }
    }
    Rows plain = new Rows(Operators.project(source.operator(), values, fields), columns);
    List<RexNode> complete = new ArrayList<>();
    for (int i = 0; i < slots.size(); i++) {
      String generation = slots.get(i).generationSql();
      RexNode value =
          generation == null
              ? columns.get(i).ref()
              : generatedValue(i, generation, planner.scope(plain));
      complete.add(slots.get(i).field().nullable() ? value : assignment(i).requireNotNull(value));
    }
    return planner.analysis().computed(plain, complete);
  }

  /** Tells whether a value of the query is for a column whose type has no time zone. */
  private boolean hasNoZone(int place, String alias) {
    List<String> names =
        !target.listed().isEmpty()
            ? target.listed()
            : openColumns().stream().map(i -> field(i).name()).toList();
    String name =
        target.byName() || names.isEmpty() ? alias : names.get(Math.floorMod(place, names.size()));
    return target.columns().stream()
        .map(InsertTarget.Slot::field)
        .anyMatch(
            field ->
                planner.settings().sameName(field.name(), name)
                    && WallClocks.hasNoZone(field.dataType()));
  }

  private List<Integer> openColumns() {
    return IntStream.range(0, target.columns().size())
        .filter(i -> !target.fixed().containsKey(i))
        .boxed()
        .toList();
  }

  private void matchColumns() {
    List<Integer> open = openColumns();
    List<String> names =
        target.byName() ? source.columns().stream().map(Attribute::name).toList() : target.listed();
    List<Integer> wanted = names.isEmpty() ? open : names.stream().map(this::columnIndex).toList();
    for (int i = 0; i < wanted.size(); i++) {
      String name = Quoting.name(field(wanted.get(i)).name());
      if (!open.contains(wanted.get(i))) {
        throw Condition.STATIC_PARTITION_COLUMN_IN_INSERT_COLUMN_LIST.error(
            name + " has its value in the PARTITION clause. Remove it from the columns.");
      } else if (supplied.put(wanted.get(i), i) != null) {
        throw (target.byName()
                ? Condition.INCOMPATIBLE_DATA_FOR_TABLE
                : Condition.COLUMN_ALREADY_EXISTS)
            .error("The column " + name + " is given twice.");
      }
    }
    if (wanted.size() != source.columns().size()) {
      Condition mismatch =
          names.isEmpty() && !target.fixed().isEmpty()
              ? Condition.INSERT_PARTITION_COLUMN_ARITY_MISMATCH
              : Condition.INSERT_COLUMN_ARITY_MISMATCH;
      throw mismatch.error(
          "The rows have "
              + source.columns().size()
              + " value(s), but "
              + target.name()
              + " needs "
              + wanted.size()
              + ": "
              + wanted.stream()
                  .map(i -> Quoting.name(field(i).name()))
                  .collect(Collectors.joining(", "))
              + ".");
    }
  }

  private int columnIndex(String name) {
    List<String> names = target.columns().stream().map(slot -> slot.field().name()).toList();
    return IntStream.range(0, names.size())
        .filter(i -> planner.settings().sameName(names.get(i), name))
        .findFirst()
        .orElseThrow(
            () ->
                (target.byName()
                        ? Condition.INCOMPATIBLE_DATA_FOR_TABLE
                        : Condition.UNRESOLVED_COLUMN)
                    .error(
                        target.name()
                            + " has no column "
                            + Quoting.name(name)
                            + "."
                            + Suggestions.didYouMean(name, names)));
  }

  private RexNode plainValue(int index) {
    InsertTarget.Slot slot = target.columns().get(index);
    InsertTarget.Identity identity = slot.identity();
    if (identity != null
        && !identity.allowsExplicit()
        && !wantsDefault(index).equals(Literal.TRUE)) {
      throw Condition.INVALID_OPERATION.error(
          Quoting.name(slot.field().name())
              + " is GENERATED ALWAYS AS IDENTITY. Leave it out, or give DEFAULT.");
    }
    return orDefault(
        index,
        UnaryOperator.identity(),
        () -> {
          if (identity != null) {
            return store(
                index,
                new OperationBuilder("identity " + index, SimpleType.BIGINT, List.of())
                    .nondeterministic()
                    .java(arguments -> identity.next().getAsLong()));
          }
          return slot.defaultSql() == null
              ? store(index, Literal.NULL)
              : new ColumnExpressions(planner).defaultValue(slot.defaultSql(), slot.field());
        });
  }

  private RexNode generatedValue(int index, String sql, Scope others) {
    RexNode computed =
        store(
            index,
            planner.resolver().resolve(SqlText.expression(sql, planner.settings()), others).node());
    return orDefault(
        index,
        given ->
            new OperationBuilder(
                    "generated " + index, SparkType.typeOf(given), List.of(given, computed))
                .acceptingNull()
                .java(
                    arguments -> {
                      if (!Objects.equals(
                          Values.key(arguments.get(0)), Values.key(arguments.get(1)))) {
                        throw Condition.CHECK_CONSTRAINT_VIOLATION.error(
                            "A value given for "
                                + Quoting.name(field(index).name())
                                + " is not what "
                                + sql
                                + " computes. Leave the column out.");
                      }
                      return arguments.get(0);
                    }),
        () -> computed);
  }

  /** Returns the checked value that was given, or the fallback in the rows that have none. */
  private RexNode orDefault(int index, UnaryOperator<RexNode> check, Supplier<RexNode> fallback) {
    RexNode wantsDefault = wantsDefault(index);
    if (wantsDefault.equals(Literal.TRUE)) {
      return fallback.get();
    }
    TypedValue fixed = target.fixed().get(index);
    RexNode given =
        check.apply(
            fixed != null
                ? store(index, new Literal(fixed.type().erased(), fixed.value()))
                : storeGiven(index));
    return wantsDefault.equals(Literal.FALSE)
        ? given
        : planner.functions().invoke("if", wantsDefault, fallback.get(), given);
  }

  private RexNode wantsDefault(int index) {
    Integer column = supplied.get(index);
    return column != null
        ? source.wantsDefault().get(column)
        : target.fixed().containsKey(index) ? Literal.FALSE : Literal.TRUE;
  }

  private RexNode store(int index, RexNode value) {
    return assignment(index).assign(value, field(index).dataType());
  }

  private RexNode storeGiven(int index) {
    RexNode value = source.columns().get(Objects.requireNonNull(supplied.get(index))).ref();
    return StoreAssignment.ofGivenValues(field(index).name(), planner.settings(), target.byName())
        .assign(value, field(index).dataType());
  }

  private StoreAssignment assignment(int index) {
    return new StoreAssignment(field(index).name(), planner.settings(), target.byName());
  }

  private StructField field(int index) {
    return target.columns().get(index).field();
  }
}
