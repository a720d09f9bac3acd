package dev.tarn.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.sql.SqlExplainLevel;
import org.apache.calcite.util.Pair;
import org.jspecify.annotations.Nullable;

/** Prints a plan as an indented tree. Calcite's own printer would compile code to do the same. */
public final class PlanText implements RelWriter {
  private final StringBuilder text = new StringBuilder();
  private final List<Pair<String, @Nullable Object>> terms = new ArrayList<>();
  private int depth;

  private PlanText() {}

  public static String of(RelNode root) {
    PlanText writer = new PlanText();
    root.explain(writer);
    return writer.text.toString();
  }

  @Override
  public void explain(RelNode operator, List<Pair<String, @Nullable Object>> values) {
    String details =
        values.stream()
            .filter(term -> !(term.right instanceof RelNode))
            .map(term -> term.left + "=" + term.right)
            .collect(Collectors.joining(", ", "(", ")"));
    text.append((operator.getRelTypeName().replace("Logical", "") + details).indent(2 * depth));
    depth++;
    operator.getInputs().forEach(input -> input.explain(this));
    depth--;
  }

  @Override
  public SqlExplainLevel getDetailLevel() {
    return SqlExplainLevel.EXPPLAN_ATTRIBUTES;
  }

  @Override
  public RelWriter item(String term, @Nullable Object value) {
    terms.add(Pair.of(term, value));
    return this;
  }

  @Override
  public RelWriter done(RelNode operator) {
    List<Pair<String, @Nullable Object>> values = List.copyOf(terms);
    terms.clear();
    explain(operator, values);
    return this;
  }
}
