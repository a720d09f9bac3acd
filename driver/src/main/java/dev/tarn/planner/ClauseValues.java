package dev.tarn.planner;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import dev.tarn.expression.SparkType;
import dev.tarn.function.collection.Extraction;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.statement.RowChange;
import dev.tarn.planner.resolve.ExpressionResolver;
import dev.tarn.planner.resolve.Lookup;
import dev.tarn.planner.resolve.Scope;
import dev.tarn.planner.resolve.WallClocks;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** The values that one clause of an UPDATE or a MERGE gives to the columns of a table. */
final class ClauseValues {
  private final QueryPlanner planner;
  private final List<ColumnRules> rules;
  private final Rows target;
  private final RowChange.Clause clause;
  private final StoreAssignment.Fields fields;

  /** By the index of a column, followed by those of the fields that lead into it. */
  private final Map<List<Integer>, RexNode> given = new LinkedHashMap<>();

  private final Set<Integer> defaulted = new HashSet<>();

  ClauseValues(
      QueryPlanner planner,
      List<ColumnRules> rules,
      Rows target,
      RowChange.Clause clause,
      boolean evolves) {
    this.planner = planner;
    this.rules = rules;
    this.target = target;
    this.clause = clause;
    fields = evolves ? StoreAssignment.Fields.BY_NAME_IF_PRESENT : StoreAssignment.Fields.BY_NAME;
  }

  /** Resolves the clause's own assignments. */
  void assignAll(Scope scope) {
    for (RowChange.Assignment assignment : clause.assignments()) {
      Expr.Name name = assignment.target();
      List<Integer> path = ExpressionResolver.at(name.position(), () -> pathOf(name.parts()));
      if (Stream.concat(given.keySet().stream(), defaulted.stream().map(List::of))
          .anyMatch(other -> startsWith(other, path) || startsWith(path, other))) {
        throw name.position()
            .mark(
                Condition.DATATYPE_MISMATCH.error(
                    Quoting.name(name.parts()) + " is given a value twice, in whole or in part."));
      }
      boolean isDefault =
          assignment.value() instanceof Expr.Name word
              && word.isWord("default")
              && scope.find(word.parts()).isEmpty();
      if (isDefault && path.size() == 1) {
        defaulted.add(path.get(0));
      } else if (isDefault) {
        throw name.position()
            .mark(
                Condition.UNRESOLVED_COLUMN.error(
                    "Only a whole column has a DEFAULT, and no column has that name."));
      } else {
        Expr value = WallClocks.forColumn(assignment.value(), fieldAt(path).dataType());
        assign(
            path,
            QueryPlanner.perRow(
                planner.resolver().resolve(value, scope).node(), "A column's new value"));
      }
    }
  }

  /** Gives each column the value of the source's column of the same name. */
  void assignStar(Rows source) {
    for (int i = 0; i < rules.size(); i++) {
      ColumnRules column = rules.get(i);
      List<String> name = List.of(column.field().name());
      Optional<Lookup.Match> found = planner.scope(source).find(name);
      if (found.isPresent()) {
        assignFields(List.of(i), found.get().term().node());
      } else if (fields == StoreAssignment.Fields.BY_NAME
          && !column.isGenerated()
          && column.slot().identity() == null) {
        throw ExpressionResolver.unresolved(name, source.columns());
      }
    }
  }

  /** Returns whether the clause names a column, or a field of it. */
  boolean assigns(int column) {
    return defaulted.contains(column) || isGiven(column);
  }

  boolean isGiven(int column) {
    return given.keySet().stream().anyMatch(path -> path.get(0) == column);
  }

  boolean isRelative() {
    return clause.action() == RowChange.Action.INSERT
        || (clause.action() == RowChange.Action.UPDATE
            && defaulted.isEmpty()
            && given.entrySet().stream()
                .allMatch(
                    value ->
                        Expressions.contains(
                            value.getValue(), old(value.getKey().get(0))::equals)));
  }

  /**
   * Returns a column's value afterwards. For a generated one, that is only the value given, if any.
   */
  RexNode valueOf(int index) {
    ColumnRules column = rules.get(index);
    boolean isNew = clause.action() == RowChange.Action.INSERT;
    if (isGiven(index)) {
      return column.required(rebuilt(List.of(index), old(index)));
    } else if (column.isGenerated()) {
      return column.store(Literal.NULL);
    }
    return isNew || defaulted.contains(index) ? column.required(column.defaultValue()) : old(index);
  }

  /** Under schema evolution, the fields that the source's struct lacks keep their values. */
  private void assignFields(List<Integer> path, RexNode value) {
    if (fields == StoreAssignment.Fields.BY_NAME_IF_PRESENT
        && clause.action() == RowChange.Action.UPDATE
        && SparkType.typeOf(value) instanceof StructType from
        && fieldAt(path).dataType() instanceof StructType to
        && lacksFields(from, to)) {
      for (int i = 0; i < from.fields().size(); i++) {
        assignFields(
            child(path, planner.resolver().fieldIndex(to, from.names().get(i))),
            Extraction.field(value, i));
      }
    } else {
      assign(path, value);
    }
  }

  private boolean lacksFields(StructType from, StructType to) {
    return from.fields().size() < to.fields().size()
        || from.fields().stream()
            .anyMatch(
                field ->
                    field.dataType() instanceof StructType inner
                        && to.children().get(planner.resolver().fieldIndex(to, field.name()))
                            instanceof StructType wider
                        && lacksFields(inner, wider));
  }

  private void assign(List<Integer> path, RexNode value) {
    rules.get(path.get(0)).requireAssignable();
    StructField field = fieldAt(path);
    StoreAssignment assignment =
        StoreAssignment.ofGivenValues(field.name(), planner.settings(), fields);
    RexNode stored = assignment.assign(value, field.dataType());
    given.put(
        path, path.size() == 1 || field.nullable() ? stored : assignment.requireNotNull(stored));
  }

  private RexNode rebuilt(List<Integer> path, RexNode old) {
    if (given.containsKey(path)) {
      return given.get(path);
    } else if (given.keySet().stream().noneMatch(inner -> startsWith(inner, path))) {
      return old;
    }
    List<RexNode> arguments = new ArrayList<>();
    StructType struct = (StructType) fieldAt(path).dataType();
    for (int i = 0; i < struct.fields().size(); i++) {
      StructField field = struct.fields().get(i);
      RexNode value = rebuilt(child(path, i), Extraction.field(old, i));
      // The other fields of a struct that was NULL are NULL.
      arguments.addAll(
          List.of(
              Literal.of(field.name()),
              field.nullable()
                  ? value
                  : new StoreAssignment(field.name(), planner.settings()).requireNotNull(value)));
    }
    return planner.functions().invoke("named_struct", arguments);
  }

  private List<Integer> pathOf(List<String> name) {
    Lookup.Match match =
        planner
            .scope(target)
            .find(name)
            .orElseThrow(() -> ExpressionResolver.unresolved(name, target.columns()));
    List<Integer> path = List.of(target.refs().indexOf((ColumnRef) match.term().node()));
    for (String field : name.subList(match.parts(), name.size())) {
      DataType type = fieldAt(path).dataType();
      if (!type.isNested()) {
        throw Condition.INVALID_EXTRACT_BASE_FIELD_TYPE.error(
            Quoting.name(fieldAt(path).name()) + " is " + type.sql() + ", which has no fields.");
      } else if (clause.action() == RowChange.Action.INSERT || !(type instanceof StructType)) {
        throw Condition.DATATYPE_MISMATCH.error(
            Quoting.name(name)
                + " cannot be given a value here. Give one to all of "
                + Quoting.name(fieldAt(path).name())
                + ".");
      }
      path = child(path, planner.resolver().fieldIndex((StructType) type, field));
    }
    return path;
  }

  private StructField fieldAt(List<Integer> path) {
    StructField field = rules.get(path.get(0)).field();
    for (int index : path.subList(1, path.size())) {
      field = ((StructType) field.dataType()).fields().get(index);
    }
    return field;
  }

  private ColumnRef old(int column) {
    return target.refs().get(column);
  }

  private static boolean startsWith(List<Integer> path, List<Integer> start) {
    return path.size() >= start.size() && path.subList(0, start.size()).equals(start);
  }

  private static List<Integer> child(List<Integer> path, int index) {
    return Stream.concat(path.stream(), Stream.of(index)).toList();
  }
}
