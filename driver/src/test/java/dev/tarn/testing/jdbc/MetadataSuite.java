package dev.tarn.testing.jdbc;

import static dev.tarn.testing.Queries.execute;
import static dev.tarn.testing.Queries.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What {@link DatabaseMetaData} tells the tools that browse a warehouse. */
public abstract class MetadataSuite extends JdbcSuite {
  private DatabaseMetaData metadata;

  @BeforeEach
  void createTables() throws SQLException {
    execute(
        connection,
        "CREATE DATABASE shop",
        "CREATE TABLE shop.a_b (id INT COMMENT 'the key', price DECIMAL(7,2) DEFAULT 1.5, tags ARRAY<STRING>, code VARCHAR(3)) USING parquet PARTITIONED BY (code) COMMENT 'goods'",
        "CREATE TABLE shop.axb (i INT) USING csv LOCATION '" + warehouse.resolve("absent") + "'",
        "CREATE TABLE shop.gone (i INT) USING parquet",
        "CREATE VIEW shop.broken AS SELECT i FROM shop.gone",
        "DROP TABLE shop.gone");
    metadata = connection.getMetaData();
  }

  @Test
  void tablesAreFoundByPatternAndType() throws SQLException {
    assertThat(
            rows(
                metadata.getTables(null, "SH%", null, null), "TABLE_NAME", "TABLE_TYPE", "REMARKS"))
        .containsExactly("axb|EXTERNAL TABLE|null", "a_b|TABLE|goods", "broken|VIEW|null");
    assertThat(rows(metadata.getTables(null, null, "a_b", null), "TABLE_NAME"))
        .containsExactly("axb", "a_b");
    assertThat(rows(metadata.getTables(null, null, "A\\_B", null), "TABLE_NAME"))
        .containsExactly("a_b");
    assertThat(rows(metadata.getTables(null, null, "%", new String[] {"VIEW"}), "TABLE_NAME"))
        .containsExactly("broken");

    assertThat(rows(metadata.getTables("other", null, null, null))).isEmpty();
    assertThat(rows(metadata.getTables(null, null, "no such (table", null))).isEmpty();
  }

  @Test
  void columnsAreListedEvenForBrokenObjects() throws SQLException {
    assertThat(
            rows(
                metadata.getColumns(null, "shop", "%", null),
                "TABLE_NAME",
                "COLUMN_NAME",
                "TYPE_NAME",
                "COLUMN_SIZE",
                "DECIMAL_DIGITS",
                "REMARKS",
                "COLUMN_DEF"))
        .containsExactly(
            "a_b|id|INT|10|0|the key|null",
            "a_b|price|DECIMAL|7|2|null|1.5",
            "a_b|tags|ARRAY<STRING>|null|null|null|null",
            "a_b|code|VARCHAR|3|null|null|null",
            "axb|i|INT|10|0|null|null",
            "broken|i|INT|10|0|null|null");
    assertThat(
            rows(metadata.getColumns(null, "shop", "a\\_b", "c%"), "ORDINAL_POSITION", "DATA_TYPE"))
        .containsExactly("4|" + Types.VARCHAR);
  }

  @Test
  void externalTablesCanPassForPlainOnes() throws SQLException {
    try (Connection plain =
        DriverManager.getConnection(deployment.url() + "?externalAsTable=true")) {
      assertThat(
              rows(
                  plain.getMetaData().getTables(null, null, null, new String[] {"TABLE"}),
                  "TABLE_NAME",
                  "TABLE_TYPE"))
          .containsExactly("a_b|TABLE", "axb|TABLE");
      assertThat(rows(plain.getMetaData().getTableTypes())).containsExactly("TABLE", "VIEW");
    }
  }

  @Test
  void functionsAndKeywordsAreListed() throws SQLException {
    assertThat(rows(metadata.getFunctions(null, null, "explod_"), "FUNCTION_NAME", "FUNCTION_TYPE"))
        .containsExactly("explode|" + DatabaseMetaData.functionReturnsTable);
    assertThat(metadata.getStringFunctions().split(",")).contains("UPPER");
    assertThat(metadata.getSQLKeywords().split(",")).contains("TBLPROPERTIES");
  }

  @Test
  void everyMethodAnswers() throws Exception {
    for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
      Object[] defaults =
          Arrays.stream(method.getParameterTypes())
              .map(type -> Array.get(Array.newInstance(type, 1), 0))
              .toArray();
      Object answer = method.invoke(metadata, defaults);
      assertThat(answer).as(method.getName()).isNotNull();
      if (answer instanceof ResultSet listing) {
        while (listing.next()) {
          for (int i = 1; i <= listing.getMetaData().getColumnCount(); i++) {
            Object value = listing.getObject(i);
            assertThat(
                    value == null
                        || value
                            .getClass()
                            .getName()
                            .equals(listing.getMetaData().getColumnClassName(i)))
                .as(method.getName())
                .isTrue();
          }
        }
      }
    }
  }

  /** The calls of DBeaver's generic driver, from connecting to showing a second page of rows. */
  @Test
  void dbeaverBrowsesAndPages() throws SQLException {
    execute(connection, "INSERT INTO shop.a_b SELECT id, 2, array('t'), 'x' FROM range(450)");
    assertThat(
            metadata.getDatabaseProductName()
                + metadata.getIdentifierQuoteString()
                + metadata.getSearchStringEscape())
        .isEqualTo("Tarn`\\");
    assertThat(rows(metadata.getTypeInfo(), "TYPE_NAME", "DATA_TYPE"))
        .contains("STRING|" + Types.VARCHAR, "DECIMAL|" + Types.DECIMAL);
    assertThat(rows(metadata.getCatalogs())).isEmpty();
    assertThat(rows(metadata.getSchemas(null, "%"), "TABLE_SCHEM"))
        .containsExactly("default", "shop");
    assertThat(connection.getCatalog()).isNull();
    connection.setSchema("shop");
    assertThat(rows(metadata.getTables(null, "shop", "%", null))).hasSize(3);
    assertThat(rows(metadata.getColumns(null, "shop", "a_b", "%"), "TABLE_NAME")).contains("a_b");
    assertThat(rows(metadata.getPrimaryKeys(null, "shop", "%"))).isEmpty();
    assertThat(rows(metadata.getImportedKeys(null, "shop", "%"))).isEmpty();
    assertThat(rows(metadata.getIndexInfo(null, "shop", "%", false, true))).isEmpty();
    for (int limit : new int[] {200, 400}) {
      try (Statement statement =
          connection.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY)) {
        statement.setMaxRows(limit);
        assertThat(statement.execute("SELECT x.* FROM shop.a_b x ORDER BY x.id")).isTrue();
        assertThat(rows(statement.getResultSet()))
            .hasSize(limit)
            .endsWith((limit - 1) + "|2.00|[\"t\"]|x");
        assertThat(statement.getMoreResults()).isFalse();
        assertThat(statement.getUpdateCount()).isEqualTo(-1);
      }
    }
    execute(connection, "COMMENT ON TABLE shop.a_b IS 'stock'");
    assertThat(rows(metadata.getTables(null, "shop", "a\\_b", null), "REMARKS"))
        .containsExactly("stock");
    assertThat(connection.isValid(1)).isTrue();
  }
}
