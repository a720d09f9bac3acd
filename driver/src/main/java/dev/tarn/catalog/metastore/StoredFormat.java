package dev.tarn.catalog.metastore;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.DatabaseDefinition;
import dev.tarn.catalog.Json;
import dev.tarn.store.Location;
import dev.tarn.store.local.LocalPaths;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tables of the metastore. */
public final class StoredFormat {
  /** The format of a new catalog, which it keeps for as long as that can hold all it has. */
  static final int FIRST = 1;

  public static final int NEWEST = 2;

  /** The key by which a row's JSON says that only the newest format can hold it. */
  public static final String NEEDED = "needsFormat";

  /** A user's text cannot spell this, since its quotes would be escaped. */
  private static final String NEEDS_NEWEST = "\"" + NEEDED + "\":" + NEWEST;

  /** Stands for the format in a store whose catalog has been migrated to another. */
  static final int RETIRED = 0;

  /** Text columns are compared by code point. */
  private static final String TABLES =
      """
      CREATE TABLE store (
        format INTEGER NOT NULL,
        last_table_id BIGINT NOT NULL,
        publications BIGINT NOT NULL);
      CREATE TABLE databases (
        name TEXT PRIMARY KEY,
        location TEXT NOT NULL,
        definition TEXT NOT NULL);
      CREATE TABLE tables (
        id BIGINT PRIMARY KEY,
        version BIGINT NOT NULL,
        files_version BIGINT NOT NULL,
        database_name TEXT NOT NULL,
        name TEXT NOT NULL,
        location TEXT,
        definition TEXT NOT NULL,
        UNIQUE (database_name, name));
      CREATE INDEX tables_by_location ON tables (location);
      CREATE TABLE partitions (
        table_id BIGINT NOT NULL,
        partition_key TEXT NOT NULL,
        spelling TEXT NOT NULL,
        location TEXT NOT NULL,
        definition TEXT,
        PRIMARY KEY (table_id, partition_key, spelling));
      CREATE INDEX partitions_by_location ON partitions (location);
      CREATE TABLE identity_counters (
        table_id BIGINT NOT NULL,
        column_id INTEGER NOT NULL,
        used BIGINT NOT NULL,
        PRIMARY KEY (table_id, column_id));
      CREATE TABLE owned_folders (
        owner TEXT PRIMARY KEY,
        location TEXT NOT NULL,
        warehouse TEXT NOT NULL);
      CREATE TABLE operations (
        id TEXT PRIMARY KEY,
        expires_at BIGINT NOT NULL,
        definition TEXT NOT NULL)\
      """;

  private StoredFormat() {}

  /** Makes the tables, with {@code textType} as the database's type for such text. */
  static void create(Sql sql, String textType) {
    for (String statement : TABLES.replace("TEXT", textType).split(";", -1)) {
      sql.execute(statement);
    }
    sql.update("INSERT INTO store VALUES (?, 0, 0)", FIRST);
  }

  /** Returns the text of a row's JSON, after moving the catalog to a format that can hold it. */
  static String admit(Sql sql, Json definition) {
    String text = definition.toString();
    if (text.contains(NEEDS_NEWEST)) {
      upgrade(sql);
    }
    return text;
  }

  static void upgrade(Sql sql) {
    sql.update("UPDATE store SET format = ? WHERE format = ?", NEWEST, FIRST);
  }

  /** Ends a catalog's retirement, in the oldest format that can hold its rows. */
  static int restoreVersion(Sql sql) {
    boolean needsNewest =
        sql.number(
                    "SELECT count(*) FROM owned_folders WHERE location LIKE ?",
                    StoredPaths.IN_BUCKET + "%")
                > 0
            || Stream.of("databases", "tables", "partitions", "operations")
                .anyMatch(
                    table ->
                        sql.number(
                                "SELECT count(*) FROM " + table + " WHERE definition LIKE ?",
                                "%" + NEEDS_NEWEST + "%")
                            > 0);
    return setVersion(sql, needsNewest ? NEWEST : FIRST);
  }

  static List<String> tableNames() {
    return Pattern.compile("CREATE TABLE (\\w+)")
        .matcher(TABLES)
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  static void addDefaultDatabase(Sql sql, Path root) {
    Location location = LocalPaths.location(root);
    new DatabaseRows(sql, new StoredPaths(location))
        .put(
            new DatabaseDefinition(
                DatabaseDefinition.DEFAULT,
                location,
                "Default Hive database",
                System.getProperty("user.name", ""),
                Map.of()));
  }

  static void requireKnown(long format, Store store) {
    if (format > NEWEST) {
      throw Condition.STORAGE_FAILURE.error(
          "The catalog "
              + Quoting.name(store.name())
              + " has format "
              + format
              + ", which is newer than this release's format "
              + NEWEST
              + ". It was left as it is. Upgrade Tarn to open it.");
    }
  }

  static void requireInUse(long format, Store store) {
    requireKnown(format, store);
    if (format == RETIRED) {
      throw Condition.STORAGE_FAILURE.error(
          "The catalog has been migrated away from "
              + Quoting.name(store.name())
              + ". Connect to its new place, or run `tarn migrate` again if it was interrupted.");
    }
  }

  static int setVersion(Sql sql, int format) {
    return sql.update("UPDATE store SET format = ?", format);
  }

  static long versionOf(Sql sql) {
    return sql.number("SELECT format FROM store");
  }
}
