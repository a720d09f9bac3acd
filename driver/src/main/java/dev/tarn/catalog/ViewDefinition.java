package dev.tarn.catalog;

import java.util.List;
import java.util.Map;

/**
 * A view's query, and the surroundings in which it is resolved.
 *
 * @param database the current database when the view was made
 * @param settings the settings captured then
 * @param queryColumnNames the query's output names, one for each column of the view
 * @param schemaMode BINDING, COMPENSATION, TYPE EVOLUTION or EVOLUTION
 */
public record ViewDefinition(
    String text,
    String database,
    Map<String, String> settings,
    List<String> queryColumnNames,
    String schemaMode) {
  public ViewDefinition {
    settings = OrderedMaps.copyOf(settings);
    queryColumnNames = List.copyOf(queryColumnNames);
  }
}
