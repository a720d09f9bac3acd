package dev.tarn.planner;

import com.google.common.collect.Lists;
import dev.tarn.planner.rel.NamedScan;
import dev.tarn.planner.rel.Plans;
import dev.tarn.planner.rel.With;
import dev.tarn.planner.resolve.Attribute;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/**
 * Plans a large view once for all its uses but the first, as if WITH had defined it. Otherwise each
 * layer of views that read the layer below twice would double the plan. A small view is planned at
 * each use, where the filters around it reach its tables.
 */
final class SharedViews {
  private static final int MOST_REPEATED_PARTS = 100;

  private final Analysis analysis;
  private final Set<Plan.Reference> large = new HashSet<>();
  private final Map<Plan.Reference, Definition> definitions = new LinkedHashMap<>();

  private record Definition(String name, Rows rows) {}

  SharedViews(Analysis analysis) {
    this.analysis = analysis;
  }

  /** Returns a view's rows, given a way to plan them with one field for each column. */
  Rows read(Plan.Reference view, Supplier<Rows> expansion) {
    if (!large.contains(view)) {
      int before = analysis.parts();
      Rows rows = expansion.get();
      // Each use of a random view draws its own values.
      if (analysis.parts() - before > MOST_REPEATED_PARTS
          && Plans.isDeterministic(rows.operator())) {
        large.add(view);
      }
      return rows;
    }
    Definition definition = definitions.get(view);
    if (definition == null) {
      definition = new Definition(analysis.newQueryName(), expansion.get());
      definitions.put(view, definition);
    }
    List<Attribute> columns =
        definition.rows().columns().stream()
            .map(column -> column.with(analysis.newColumn(column.ref())))
            .toList();
    return new Rows(
        new NamedScan(definition.name(), columns.stream().map(Attribute::ref).toList()), columns);
  }

  /** Puts a statement's plan under the definitions that it reads. Each reads only earlier ones. */
  RelNode defineAround(RelNode root) {
    if (definitions.isEmpty()) {
      return root;
    }
    Set<String> read = new HashSet<>();
    addNamesRead(root, read);
    RelNode plan = root;
    for (Definition definition : Lists.reverse(List.copyOf(definitions.values()))) {
      if (read.contains(definition.name())) {
        addNamesRead(definition.rows().operator(), read);
        plan = new With(definition.name(), definition.rows().operator(), plan);
      }
    }
    return plan;
  }

  private static void addNamesRead(RelNode node, Set<String> names) {
    if (node instanceof NamedScan scan) {
      names.add(scan.name());
    }
    Plans.children(node).forEach(child -> addNamesRead(child, names));
  }
}
