package dev.tarn.api;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table or a view as it was when the catalog was asked.
 *
 * @param database the database, in lower case
 * @param name the name, in lower case
 * @param type who owns the rows
 * @param provider the format as it was named, or {@code hive}; null for a view
 * @param location the folder or file that holds the data; null for a view, and for a table in a
 *     bucket
 * @param columns the columns in order, with the partition columns last
 * @param partitioning the names of the partition columns
 * @param options a data source table's options, or a Hive table's serde properties
 * @param properties the table's properties
 * @param comment the table's comment, if it has one
 * @param viewText the query of a view; null for a table
 * @param uri the location in any store; null for a view
 */
public record Table(
    String database,
    String name,
    TableType type,
    @Nullable String provider,
    @Nullable Path location,
    List<Column> columns,
    List<String> partitioning,
    Map<String, String> options,
    Map<String, String> properties,
    @Nullable String comment,
    @Nullable String viewText,
    @Nullable URI uri) {

  /** Makes a table that is local, or a view. */
  public Table(
      String database,
      String name,
      TableType type,
      @Nullable String provider,
      @Nullable Path location,
      List<Column> columns,
      List<String> partitioning,
      Map<String, String> options,
      Map<String, String> properties,
      @Nullable String comment,
      @Nullable String viewText) {
    this(
        database,
        name,
        type,
        provider,
        location,
        columns,
        partitioning,
        options,
        properties,
        comment,
        viewText,
        location == null ? null : location.toUri());
  }

  /** Copies the collections. */
  public Table {
    columns = List.copyOf(columns);
    partitioning = List.copyOf(partitioning);
    options = Map.copyOf(options);
    properties = Map.copyOf(properties);
  }

  /** Returns the quoted, qualified name, as {@link Catalog} and SQL take it. */
  public String identifier() {
    return Quoting.name(List.of(database, name));
  }

  /** Returns the column with exactly this name, if there is one. */
  public Optional<Column> column(String columnName) {
    return columns.stream().filter(column -> column.name().equals(columnName)).findFirst();
  }
}
