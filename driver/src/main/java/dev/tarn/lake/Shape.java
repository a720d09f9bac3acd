package dev.tarn.lake;

import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.ColumnHistory;
import dev.tarn.catalog.TableDefinition;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a log says of a table that the catalog says of others. */
public record Shape(
    List<ColumnDefinition> columns,
    int lastId,
    Map<String, String> properties,
    @Nullable String comment) {
  public TableDefinition applyTo(TableDefinition table) {
    return table.toBuilder()
        .dataColumns(columns)
        .history(new ColumnHistory(lastId, columns.size(), Set.of()))
        .properties(properties)
        .comment(comment)
        .build();
  }

  boolean describes(TableDefinition table) {
    return columns.equals(table.dataColumns())
        && properties.equals(table.properties())
        && Objects.equals(comment, table.comment());
  }

  public List<String> names() {
    return columns.stream().map(ColumnDefinition::name).toList();
  }

  public ColumnDefinition column(String name) {
    return columns.get(names().indexOf(name));
  }
}
