package dev.tarn.catalog;

import dev.tarn.api.Quoting;
import java.util.List;
import java.util.Locale;

/** The name of a table or a view. Both parts are kept in lower case. */
public record TableName(String database, String table) {
  public TableName {
    database = database.toLowerCase(Locale.ROOT);
    table = table.toLowerCase(Locale.ROOT);
  }

  /** Returns the name for a message, with each part in backticks. */
  public String quoted() {
    return Quoting.name(List.of(database, table));
  }
}
