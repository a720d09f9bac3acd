package dev.tarn.engine.spark.emit;

import dev.tarn.api.DataType;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import dev.tarn.expression.Operation;
import dev.tarn.function.Declaration;
import dev.tarn.function.datetime.TimeWindowFunction;
import dev.tarn.function.registry.Functions;
import dev.tarn.planner.rel.Configured;
import dev.tarn.planner.rel.Generate;
import dev.tarn.planner.rel.GroupBy;
import dev.tarn.planner.rel.InlineRows;
import dev.tarn.planner.rel.Leaf;
import dev.tarn.planner.rel.NamedScan;
import dev.tarn.planner.rel.PlanVisitor;
import dev.tarn.planner.rel.Plans;
import dev.tarn.planner.rel.Range;
import dev.tarn.planner.rel.Recursion;
import dev.tarn.planner.rel.UsedColumns;
import dev.tarn.planner.rel.With;
import dev.tarn.value.Values;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Writes the operators of one plan, about one SELECT for each. Spark's optimiser merges them. */
public final class QueryWriter implements PlanVisitor<String> {
  /** More values than this cost less as a file than as text to parse. */
  private static final int MOST_VALUES_AS_TEXT = 2_000;

  private final UsedColumns used = new UsedColumns();
  private final ValueWriter expressions = new ValueWriter(this::dispatch);
  private final Sources sources;
  private int aliases;
  private boolean readsOnlyValues = true;

  public QueryWriter(Sources sources) {
    this.sources = sources;
  }

  /** Returns a query whose columns are the operator's fields, under their names. */
  public String write(RelNode root) {
    used.addQuery(root);
    return dispatch(root);
  }

  /** Returns whether all the rows of what has been written come from the statement's own text. */
  public boolean readsOnlyValues() {
    return readsOnlyValues;
  }

  @Override
  public String visit(Leaf leaf) {
    return selectAll(leaf);
  }

  @Override
  public String visit(Filter filter) {
    return selectAll(filter);
  }

  @Override
  public String visit(Join join) {
    return selectAll(join);
  }

  @Override
  public String visit(Configured view) {
    return selectAll(view);
  }

  @Override
  public String visit(Project project) {
    List<String> row = columns(project.getInput());
    return select(project, i -> expressions.write(project.getProjects().get(i), row))
        + from(project.getInput());
  }

  @Override
  public String visit(SetOp operation) {
    return operation.getInputs().stream()
        .map(input -> "(" + dispatch(input) + ")")
        .collect(Collectors.joining(" " + operation.kind + (operation.all ? " ALL " : " ")));
  }

  @Override
  public String visit(With with) {
    return "WITH %s AS (%s) SELECT * FROM (%s)"
        .formatted(with.name(), dispatch(with.getLeft()), dispatch(with.getRight()));
  }

  @Override
  public String visit(GroupBy groupBy) {
    List<RexNode> items =
        Stream.concat(groupBy.keys().stream(), groupBy.aggregates().stream()).toList();
    StringJoiner keys = new StringJoiner(", ", " GROUP BY ", "").setEmptyValue("");
    IntStream.rangeClosed(1, groupBy.keys().size()).forEach(key -> keys.add(String.valueOf(key)));
    List<String> row = columns(groupBy.getInput());
    return (used.of(groupBy).isEmpty()
            ? "SELECT count(1) AS " + newAlias()
            : select(groupBy, i -> expressions.write(items.get(i), row)))
        + from(groupBy.getInput())
        + keys;
  }

  @Override
  public String visit(Sort sort) {
    StringJoiner keys = new StringJoiner(", ", " ORDER BY ", "").setEmptyValue("");
    for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
      keys.add(
          ValueWriter.sortKey(
              columns(sort).get(key.getFieldIndex()),
              key.direction.isDescending(),
              key.nullDirection == RelFieldCollation.NullDirection.FIRST));
    }
    // Spark counts both in one INT.
    long offset = Math.min(count(sort.offset), Integer.MAX_VALUE);
    long fetch = Math.min(count(sort.fetch), Integer.MAX_VALUE - offset);
    return "SELECT * FROM ("
        + dispatch(sort.getInput())
        + ")"
        + keys
        + (sort.fetch == null ? "" : " LIMIT " + fetch)
        + (offset == 0 ? "" : " OFFSET " + offset);
  }

  @Override
  public String visit(Generate generate) {
    List<String> row = columns(generate.getInput());
    List<ColumnRef> all = Plans.columns(generate);
    List<ColumnRef> generated = all.subList(row.size(), all.size());
    String input = " FROM (" + dispatch(generate.getInput()) + ")";
    RexNode array = generate.array();
    if (array instanceof Literal literal
        && literal.value() instanceof List<?> structs
        && structs.size() > MOST_VALUES_AS_TEXT
        && structs.stream().allMatch(Objects::nonNull)) {
      InlineRows rows = new InlineRows(generated, structs.stream().map(Values::list).toList());
      return select(generate, columns(generate)::get) + input + " CROSS JOIN " + table(rows);
    }
    String call = expressions.write(array, row);
    if (!(array instanceof Operation operation
        && !Expressions.isConstant(array)
        && Functions.find(operation.name()).filter(Declaration::isGenerator).isPresent())) {
      call = "inline(" + call + ")";
    } else if (operation.name().equals(TimeWindowFunction.NAME)) {
      // It drops and repeats rows even if nothing reads it.
      return select(generate, columns(generate)::get)
          + " FROM (SELECT *, %s AS %s%s)".formatted(call, generated.get(0).id(), input);
    }
    boolean keepsEmpty = array instanceof Operation named && named.name().endsWith("_outer");
    if (isOneRow(generate.getInput()) && generate.outer() == keepsEmpty) {
      // Only in this form may a generator read the row of a lateral join.
      return "SELECT " + call + " AS (" + names(generated) + ")";
    }
    return select(generate, columns(generate)::get)
        + input
        + " LATERAL VIEW %s%s %s AS %s"
            .formatted(generate.outer() ? "OUTER " : "", call, newAlias(), names(generated));
  }

  @Override
  public String visit(Recursion recursion) {
    return "WITH RECURSIVE %1$s%2$s AS ((%3$s) UNION ALL (%4$s)) SELECT * FROM %1$s"
        .formatted(
            recursion.name(),
            recursion.mostLevels() < 0 ? "" : " MAX RECURSION LEVEL " + recursion.mostLevels(),
            dispatch(recursion.getLeft()),
            dispatch(recursion.getRight()));
  }

  private String selectAll(RelNode node) {
    return select(node, columns(node)::get) + from(node);
  }

  private static long count(@Nullable RexNode rows) {
    return rows instanceof Literal literal && literal.value() instanceof Long count ? count : 0;
  }

  /** Returns FROM, and WHERE if there is one. */
  private String from(RelNode node) {
    if (node instanceof Filter filter) {
      return " FROM "
          + table(filter.getInput())
          + " WHERE "
          + expressions.write(filter.getCondition(), columns(filter));
    }
    return isOneRow(node) ? "" : " FROM " + table(node);
  }

  private static boolean isOneRow(RelNode node) {
    return node instanceof InlineRows rows && rows.rows().equals(List.of(List.of()));
  }

  private String table(RelNode node) {
    if (node instanceof Join join) {
      return join(join);
    } else if (node instanceof Configured view) {
      return sources.view(dispatch(view.getInput()), view.settings());
    } else if (node instanceof NamedScan named) {
      return renamed(named.name(), node);
    } else if (node instanceof InlineRows rows
        && (long) rows.rows().size() * columns(rows).size() <= MOST_VALUES_AS_TEXT) {
      return values(rows);
    } else if (node instanceof Range range) {
      readsOnlyValues = false;
      Range.Bounds bounds = range.bounds();
      return renamed(
          "range(%sL, %sL, %sL%s)"
              .formatted(
                  bounds.start(),
                  bounds.end(),
                  bounds.step(),
                  bounds.slices() > 0 ? ", " + bounds.slices() : ""),
          node);
    } else if (node instanceof Leaf leaf) {
      readsOnlyValues &= leaf instanceof InlineRows;
      return sources.leaf(leaf, used.of(leaf));
    }
    return "(" + dispatch(node) + ")";
  }

  private String values(InlineRows inline) {
    List<DataType> types = Plans.columns(inline).stream().map(ColumnRef::dataType).toList();
    if (types.isEmpty()) {
      return "(SELECT id AS " + newAlias() + " FROM range(0, " + inline.rows().size() + ", 1, 1))";
    } else if (inline.rows().isEmpty()) {
      return "(" + select(inline, i -> Literals.of(types.get(i), null)) + " LIMIT 0)";
    }
    return renamed(
        inline.rows().stream()
            .map(row -> "(" + Literals.row(types, row) + ")")
            .collect(Collectors.joining(", ", "(VALUES ", ")")),
        inline);
  }

  private String join(Join join) {
    String left = table(join.getLeft());
    JoinRelType type = join.getJoinType();
    boolean lateral = !join.getVariablesSet().isEmpty();
    String right =
        lateral || join.getRight() instanceof Join
            ? "(" + dispatch(join.getRight()) + ")"
            : table(join.getRight());
    String condition =
        expressions.write(
            join.getCondition(),
            Plans.columns(join.getInputs()).stream().map(ColumnRef::id).toList());
    if (lateral && !type.projectsRight()) {
      return "(SELECT * FROM %s WHERE %sEXISTS (SELECT 1 FROM %s WHERE %s))"
          .formatted(left, type == JoinRelType.ANTI ? "NOT " : "", right, condition);
    }
    return "%s %s JOIN %s%s ON %s"
        .formatted(left, type, lateral ? "LATERAL " : "", right, condition);
  }

  private String renamed(String table, RelNode node) {
    List<ColumnRef> columns = Plans.columns(node);
    return table + " AS " + newAlias() + (columns.isEmpty() ? "" : "(" + names(columns) + ")");
  }

  /** Selects the used columns. SQL has no rows without columns, so such rows get a spare one. */
  private String select(RelNode node, IntFunction<String> items) {
    StringJoiner list = new StringJoiner(", ", "SELECT ", "");
    for (int index : used.of(node)) {
      String item = items.apply(index);
      String name = columns(node).get(index);
      list.add(item.equals(name) ? item : item + " AS " + name);
    }
    return list.setEmptyValue("SELECT 0 AS " + newAlias()).toString();
  }

  private String newAlias() {
    return "t" + aliases++;
  }

  private static String names(List<ColumnRef> columns) {
    return columns.stream().map(ColumnRef::id).collect(Collectors.joining(", "));
  }

  private static List<String> columns(RelNode node) {
    return node.getRowType().getFieldNames();
  }
}
