package dev.tarn.command.session;

import dev.tarn.api.Condition;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.command.LocalChange;
import dev.tarn.command.Queries;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Query;
import dev.tarn.parser.statement.SetVariablesFromQuery;
import dev.tarn.planner.Plan;
import dev.tarn.spi.TypedValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Assigns a query's one row to variables, or NULL to each if it has no row. */
public record SetVariablesFromQueryCommand(
    SetVariablesFromQuery statement, Queries queries, VariableValues values)
    implements LocalChange {
  @Override
  public void apply() {
    List<List<String>> names = statement.names();
    values.assignAll(
        names,
        () -> {
          Plan plan = queries.planner().plan(withDefaults(statement.query()));
          List<StructField> columns = plan.schema().fields();
          if (columns.size() != names.size()) {
            throw Condition.ASSIGNMENT_ARITY_MISMATCH.error(
                "The statement names "
                    + names.size()
                    + " variables, but its query gives "
                    + columns.size()
                    + " columns.");
          }
          List<List<@Nullable Object>> rows = queries.firstRows(plan, 2);
          if (rows.size() > 1) {
            throw Condition.ROW_SUBQUERY_TOO_MANY_ROWS.error(
                "A query that sets variables can give at most one row. Filter it, or aggregate it.");
          }
          for (int i = 0; i < names.size(); i++) {
            values.assign(
                names.get(i),
                new TypedValue(
                    columns.get(i).dataType().erased(),
                    rows.isEmpty() ? null : rows.get(0).get(i)));
          }
        });
  }

  /** In a select list without FROM, DEFAULT stands for the default of the variable in its place. */
  private Query withDefaults(Query query) {
    if (!(query instanceof Query.Select select) || !select.isListOnly()) {
      return query;
    }
    List<Expr> items = new ArrayList<>(select.items());
    for (int i = 0; i < Math.min(items.size(), statement.names().size()); i++) {
      if (items.get(i) instanceof Expr.Name name && name.isWord("default")) {
        items.set(
            i,
            Objects.requireNonNullElse(
                values.variables().require(statement.names().get(i)).defaultValue(),
                new Expr.Constant(SimpleType.VOID, null)));
      }
    }
    return new Query.Select(select.input(), items);
  }
}
