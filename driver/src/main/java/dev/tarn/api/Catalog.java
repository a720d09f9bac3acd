package dev.tarn.api;

import java.util.List;
import java.util.Map;

/**
 * The databases and tables of an embedded connection, from {@code
 * connection.unwrap(Catalog.class)}.
 *
 * <p>Each method follows the rules of the matching SQL statement, under the connection's settings
 * and current database, and fails with the same {@link TarnException}. An identifier is written as
 * in SQL: {@code orders}, {@code sales.orders} or {@code `sales`.`orders`}.
 */
public interface Catalog {
  /** The property of {@link #createTable} that names the format, as USING does. */
  String PROVIDER = "provider";

  /** The property of {@link #createTable} that names the folder, and so makes a table external. */
  String LOCATION = "location";

  /** The property that is a table's comment. */
  String COMMENT = "comment";

  /** Starts a property of {@link #createTable} that is an option, such as {@code option.header}. */
  String OPTION_PREFIX = "option.";

  /** Returns the names of the databases, in order. */
  List<String> listDatabases();

  /** Returns the tables and permanent views of the current database, in order of name. */
  List<Table> listTables();

  /** Returns the tables and permanent views of a database, in order of name. */
  List<Table> listTables(String database);

  /** Returns the columns of a table or a view, temporary or not. */
  List<Column> listColumns(String identifier);

  /** Returns whether there is a table or a permanent view of this name. */
  boolean tableExists(String identifier);

  /** Returns a table or a permanent view. */
  Table getTable(String identifier);

  /**
   * Creates a table, and returns it with the ids of its columns.
   *
   * @param identifier the name
   * @param columns the columns, partition columns included; none to infer them from the files
   * @param partitioning the names of the partition columns
   * @param properties the table's properties, with {@link #PROVIDER}, {@link #LOCATION}, {@link
   *     #COMMENT} and {@link #OPTION_PREFIX} for the clauses of CREATE TABLE
   */
  Table createTable(
      String identifier,
      List<Column> columns,
      List<String> partitioning,
      Map<String, String> properties);

  /** Applies changes in order, all or none, and returns the changed table. */
  Table alterTable(String identifier, TableChange... changes);

  /** Renames a table within its database. A managed table's folder moves with it. */
  void renameTable(String identifier, String newIdentifier);

  /**
   * Drops a table or a view, and returns whether it existed. Only a managed table loses its files.
   */
  boolean dropTable(String identifier);

  /** Returns a writer for the rows of a query. */
  TableWriter write(String sql);
}
