package dev.tarn.catalog;

import dev.tarn.api.Quoting;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The name of a table or a view. Both parts are kept in lower case. */
public record TableName(String database, String table) {
  /** The name of the one catalog. */
  public static final String CATALOG = "spark_catalog";

  public TableName {
    database = database.toLowerCase(Locale.ROOT);
    table = table.toLowerCase(Locale.ROOT);
  }

  /** Returns the name for a message, with each part in backticks. */
  public String quoted() {
    return Quoting.name(List.of(database, table));
  }

  /** Returns what a written name means, or nothing if it has too many parts. */
  public static Optional<TableName> resolve(List<String> name, String currentDatabase) {
    int last = name.size() - 1;
    return resolveDatabase(name.subList(0, last), currentDatabase)
        .map(database -> new TableName(database, name.get(last)));
  }

  /** Does the same for a database, which is the current one if the name is empty. */
  public static Optional<String> resolveDatabase(List<String> name, String currentDatabase) {
    if (name.isEmpty()) {
      return Optional.of(currentDatabase);
    }
    boolean isInCatalog =
        name.size() == 1 || (name.size() == 2 && name.get(0).equalsIgnoreCase(CATALOG));
    return isInCatalog
        ? Optional.of(name.get(name.size() - 1).toLowerCase(Locale.ROOT))
        : Optional.empty();
  }

  public List<String> withCatalog() {
    return List.of(CATALOG, database, table);
  }
}
