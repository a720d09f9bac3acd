package dev.tarn.command.state;

import dev.tarn.api.StructType;
import dev.tarn.catalog.ViewDefinition;
import dev.tarn.planner.Plan;
import java.util.Map;
import java.util.Set;

/** A view that is kept in memory. */
public sealed interface TemporaryView {
  StructType schema();

  /**
   * A view of a query.
   *
   * @param temporaries the temporary views and variables that the query saw when the view was made
   */
  record OfQuery(StructType schema, ViewDefinition definition, Set<Plan.Reference> temporaries)
      implements TemporaryView {}

  /** A view of files, through which they can also be written. */
  record OfFiles(StructType schema, String provider, String path, Map<String, String> options)
      implements TemporaryView {}
}
