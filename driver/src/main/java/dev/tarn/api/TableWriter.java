package dev.tarn.api;

/**
 * Saves the rows of a query as a table. A writer is immutable: each method returns a new one, and
 * nothing runs until {@link #saveAsTable}.
 */
public interface TableWriter {
  /**
   * Sets the provider, such as {@code csv} or {@code hive}; by default {@code
   * spark.sql.sources.default}.
   */
  TableWriter format(String provider);

  /** Sets an option of the format. The option {@code path} makes the table external. */
  TableWriter option(String key, String value);

  /** Sets what happens when the table exists. */
  TableWriter mode(SaveMode mode);

  /**
   * Sets the mode by Spark's name for it: {@code error}, {@code errorifexists}, {@code append},
   * {@code overwrite} or {@code ignore}.
   */
  TableWriter mode(String mode);

  /** Sets the columns of the query by which the table is partitioned. */
  TableWriter partitionBy(String... columns);

  /**
   * Runs the query and saves its rows, all or nothing.
   *
   * @param name the table, as SQL names it
   * @return the number of rows written
   */
  long saveAsTable(String name);
}
