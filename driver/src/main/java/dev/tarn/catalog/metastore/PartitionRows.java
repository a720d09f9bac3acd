package dev.tarn.catalog.metastore;

import dev.tarn.catalog.Json;
import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.store.Location;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/**
 * The registered partitions. Each value of a key ends in a slash, so leading values select a range
 * of the index.
 */
public final class PartitionRows {
  private static final String SELECT =
      "SELECT partition_key, spelling, location, definition FROM partitions ";

  private final Sql sql;
  private final StoredPaths paths;

  PartitionRows(Sql sql, StoredPaths paths) {
    this.sql = sql;
    this.paths = paths;
  }

  /**
   * Returns the partitions whose keys start with these values, in the order of their keys' text.
   */
  public List<PartitionDefinition> startingWith(TableDefinition table, List<String> leadingKey) {
    if (leadingKey.isEmpty()) {
      return sql.list(
          SELECT + "WHERE table_id = ? ORDER BY partition_key, spelling", this::read, table.id());
    }
    String low = join(leadingKey);
    String high = low.substring(0, low.length() - 1) + "0";
    return sql.list(
        SELECT
            + "WHERE table_id = ? AND partition_key >= ? AND partition_key < ? ORDER BY"
            + " partition_key, spelling",
        this::read,
        table.id(),
        low,
        high);
  }

  /** Returns the table's partitions that are kept in the folder or under it. */
  public List<PartitionDefinition> keptIn(TableDefinition table, Location folder) {
    Object[] range = paths.subtree(folder);
    // The sum keeps the planner from scanning all of the table's partitions by their key.
    return sql.list(
        SELECT + "WHERE " + StoredPaths.IN_SUBTREE + " AND table_id + 0 = ?",
        this::read,
        range[0],
        range[1],
        range[2],
        table.id());
  }

  public void put(TableDefinition table, PartitionDefinition partition) {
    Json definition =
        StoredPaths.withScheme(
            new Json().put("statistics", partition.statistics(), TableJson::writeStatistics),
            partition.location());
    sql.update(
        "INSERT INTO partitions VALUES (?, ?, ?, ?, ?) ON CONFLICT (table_id, partition_key,"
            + " spelling) DO UPDATE SET location = excluded.location, definition ="
            + " excluded.definition",
        table.id(),
        join(partition.key()),
        join(partition.values()),
        paths.write(partition.location()),
        definition.isEmpty() ? null : StoredFormat.admit(sql, definition));
  }

  public void delete(TableDefinition table, PartitionDefinition partition) {
    sql.update(
        "DELETE FROM partitions WHERE table_id = ? AND partition_key = ? AND spelling = ?",
        table.id(),
        join(partition.key()),
        join(partition.values()));
  }

  private PartitionDefinition read(ResultSet row) throws SQLException {
    String definition = row.getString(4);
    Json json = definition == null ? new Json() : Json.parse(definition);
    return new PartitionDefinition(
        split(row.getString(1)),
        split(row.getString(2)),
        paths.read(row.getString(3), json),
        json.optional("statistics", TableJson::readStatistics));
  }

  private static String join(List<String> values) {
    StringBuilder text = new StringBuilder();
    values.forEach(
        value ->
            text.append(value.replace("%", "%25").replace("/", "%2F").replace("\0", "%00"))
                .append('/'));
    return text.toString();
  }

  private static List<String> split(String text) {
    List<String> parts = List.of(text.split("/", -1));
    return parts.subList(0, parts.size() - 1).stream()
        .map(part -> part.replace("%00", "\0").replace("%2F", "/").replace("%25", "%"))
        .toList();
  }
}
