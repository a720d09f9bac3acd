package dev.tarn.catalog.metastore;

/** The tables of the metastore. */
final class StoredFormat {
  /** The format that this release writes, and the newest that it reads. */
  static final int VERSION = 1;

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
        definition TEXT NOT NULL)""";

  private StoredFormat() {}

  static void create(Sql sql) {
    for (String statement : TABLES.split(";", -1)) {
      sql.execute(statement);
    }
    sql.update("INSERT INTO store VALUES (?, 0, 0)", VERSION);
  }

  static long versionOf(Sql sql) {
    return sql.number("SELECT format FROM store");
  }
}
