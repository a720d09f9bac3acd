package dev.tarn.command;

import static dev.tarn.api.SimpleType.BIGINT;
import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.api.SimpleType.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.api.BoundedStringType;
import dev.tarn.api.Catalog;
import dev.tarn.api.Column;
import dev.tarn.api.ColumnDefaultValue;
import dev.tarn.api.ColumnPosition;
import dev.tarn.api.ColumnReference;
import dev.tarn.api.Condition;
import dev.tarn.api.IdentityColumnSpec;
import dev.tarn.api.SaveMode;
import dev.tarn.api.Table;
import dev.tarn.api.TableChange;
import dev.tarn.api.TableType;
import dev.tarn.api.TableWriter;
import dev.tarn.api.TarnException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The catalog as Java programs use it. */
class JavaApiTest extends WarehouseFixture {
  private Catalog catalog;

  @BeforeEach
  void unwrap() throws SQLException {
    catalog = connection.unwrap(Catalog.class);
  }

  @Test
  void createsATableThatSqlWritesAndThatKeepsEveryPartOfItsColumns() throws SQLException {
    List<Column> columns =
        List.of(
            Column.create("id", BIGINT, false, null, new IdentityColumnSpec(10, 5, false), null),
            Column.create(
                "n", INT, true, "how many", new ColumnDefaultValue("3"), "{\"unit\": \"kg\"}"),
            Column.create("twice", INT, true, null, "n * 2", null),
            Column.create("code", BoundedStringType.varcharOf(2)));
    catalog.createTable(
        "Things",
        columns,
        List.of("code"),
        Map.of("provider", "csv", "option.sep", ";", "comment", "all of them", "team", "data"));
    execute(
        "INSERT INTO things (code) VALUES ('x')",
        "ALTER TABLE things ADD COLUMNS (more INT)",
        "ALTER TABLE things DROP COLUMN more");

    Table table = catalog.getTable("default.things");
    assertThat(query("SELECT * FROM things")).containsExactly("10|3|6|x");
    assertThat(table.columns())
        .map(column -> Column.builderFrom(column).id(null).build())
        .isEqualTo(columns);
    assertThat(table.columns()).map(Column::id).doesNotContainNull().doesNotHaveDuplicates();
    assertThat(table)
        .isEqualTo(
            new Table(
                "default",
                "things",
                TableType.MANAGED,
                "csv",
                warehouse.resolve("things"),
                table.columns(),
                List.of("code"),
                Map.of("sep", ";"),
                Map.of("team", "data"),
                "all of them",
                null));
  }

  @Test
  void listsRenamesAndDrops() throws SQLException {
    execute(
        "CREATE DATABASE d",
        "CREATE VIEW d.v AS SELECT 1 AS one",
        "CREATE TEMPORARY VIEW e AS SELECT 2 AS two");
    catalog.createTable(
        "e", List.of(Column.create("i", INT)), List.of(), Map.of("location", outside.toString()));
    catalog.renameTable("d.v", "w");

    assertThat(catalog.listDatabases()).containsExactly("d", "default");
    assertThat(catalog.listTables()).map(Table::type).containsExactly(TableType.EXTERNAL);
    assertThat(catalog.listTables("d")).map(Table::identifier).containsExactly("`d`.`w`");
    assertThat(catalog.getTable("d.w").viewText()).isEqualTo("SELECT 1 AS one");
    assertThat(catalog.listColumns("e")).map(Column::name).containsExactly("two");
    assertThat(catalog.dropTable("e")).isTrue();
    assertThat(catalog.dropTable("e")).isFalse();
    assertRefused(Condition.TABLE_OR_VIEW_NOT_FOUND, () -> catalog.getTable("e"));
    assertRefused(Condition.SCHEMA_NOT_FOUND, () -> catalog.listTables("nowhere"));
  }

  @Test
  void anIdSurvivesARenameButNotADropOrANewTable() throws SQLException {
    execute("CREATE TABLE t (k INT, a INT)");
    String first = column("a").id();
    catalog.alterTable("t", TableChange.renameColumn(column("a"), "b"));
    assertThat(column("b").id()).isEqualTo(first);

    execute("ALTER TABLE t DROP COLUMN b", "ALTER TABLE t ADD COLUMN b INT");
    String second = column("b").id();
    execute("DROP TABLE t", "CREATE TABLE t (k INT, b INT)");
    assertThat(List.of(first, second, column("b").id())).doesNotHaveDuplicates();
  }

  @Test
  void refusesAChangeBuiltOnAColumnThatWasReplacedUnlessItHasNoId() throws SQLException {
    execute("CREATE TABLE t (k INT, a INT)");
    Column old = column("a");
    execute("ALTER TABLE t DROP COLUMN a", "ALTER TABLE t ADD COLUMN a INT");

    assertRefused(
        Condition.INCOMPATIBLE_TABLE_CHANGE_AFTER_ANALYSIS,
        () -> catalog.alterTable("t", TableChange.deleteColumn(old)));
    catalog.alterTable(
        "t", TableChange.updateColumnType(Column.builderFrom(old).id(null).build(), BIGINT));
    assertThat(column("a").dataType()).isEqualTo(BIGINT);
  }

  @Test
  void refusesAChangeBuiltOnANestedFieldThatWasReplaced() throws SQLException {
    execute("CREATE TABLE t (s ARRAY<STRUCT<x: INT, y: INT>>)");
    Column old = column("s");
    assertThat(old.metadataInJSON()).contains("element");
    execute("ALTER TABLE t DROP COLUMN s.element.y", "ALTER TABLE t ADD COLUMN s.element.y INT");

    assertRefused(
        Condition.INCOMPATIBLE_TABLE_CHANGE_AFTER_ANALYSIS,
        () ->
            catalog.alterTable(
                "t", new TableChange.RenameColumn(ColumnReference.of(old, "element", "y"), "z")));
    catalog.alterTable(
        "t", new TableChange.RenameColumn(ColumnReference.of(column("s"), "element", "y"), "z"));
    assertThat(column("s").dataType().simpleString()).isEqualTo("array<struct<x:int,z:int>>");
  }

  @Test
  void appliesAllChangesOrNone() throws SQLException {
    execute("CREATE TABLE t AS SELECT 1 AS a, 2 AS b");
    Table before = catalog.getTable("t");
    assertRefused(
        Condition.NOT_SUPPORTED_CHANGE_COLUMN,
        () ->
            catalog.alterTable(
                "t",
                TableChange.setProperty("k", "v"),
                TableChange.updateColumnType(column("a"), STRING)));
    assertThat(catalog.getTable("t")).isEqualTo(before);

    catalog.alterTable(
        "t",
        TableChange.deleteColumn(column("a")),
        TableChange.addColumn(Column.create("a", INT), ColumnPosition.FIRST),
        TableChange.updateColumnNullability(column("b"), false));
    assertThat(query("SELECT * FROM t")).containsExactly("null|2");
  }

  @Test
  void sharesItsChecksWithSql() throws SQLException {
    Column plain = Column.create("i", INT);
    assertRefused(Condition.COLUMN_ALREADY_EXISTS, () -> create(plain, Column.create("I", INT)));
    assertRefused(
        Condition.INVALID_DEFAULT_VALUE,
        () ->
            create(
                Column.builderFrom(plain).defaultValue(new ColumnDefaultValue("'many'")).build()));
    assertRefused(
        Condition.INVALID_OPERATION,
        () -> create(Column.builderFrom(plain).metadataInJSON("[1").build()));
    assertRefused(
        Condition.GENERATED_COLUMN_WITH_DEFAULT_VALUE,
        () ->
            Column.builderFor("g", INT)
                .generationExpression("1")
                .defaultValue(new ColumnDefaultValue("1"))
                .build());
    connection.setReadOnly(true);
    assertThatThrownBy(() -> create(plain))
        .isInstanceOf(TarnException.class)
        .hasMessageContaining("read-only");
    assertThat(catalog.listTables()).isEmpty();
  }

  @Test
  void writesInEachMode() throws SQLException {
    TableWriter writer = catalog.write("SELECT 'x' AS p, 1 AS n").format("json").partitionBy("p");
    assertThat(writer.saveAsTable("t")).isEqualTo(1);
    assertRefused(Condition.TABLE_OR_VIEW_ALREADY_EXISTS, () -> writer.saveAsTable("t"));
    assertThat(writer.mode("ignore").saveAsTable("t")).isZero();
    writer.mode(SaveMode.APPEND).saveAsTable("t");
    assertRefused(
        Condition.INVALID_OPERATION,
        () -> writer.format("csv").mode(SaveMode.APPEND).saveAsTable("t"));
    assertThat(query("SELECT * FROM t")).containsExactly("1|x", "1|x");

    catalog.write("SELECT sum(n) AS total FROM t").mode("overwrite").saveAsTable("t");
    assertThat(query("SELECT total FROM t")).containsExactly("2");
    assertRefused(
        Condition.INVALID_OPERATION, () -> catalog.write("DROP TABLE t").saveAsTable("u"));
  }

  @Test
  void writesExternalAndHiveTables() throws SQLException {
    TableWriter external = catalog.write("SELECT 1 AS n").option("path", outside.toString());
    external.saveAsTable("e");
    external.mode("overwrite").saveAsTable("e");
    catalog.write("SELECT 1 AS n").format("hive").option("fileFormat", "orc").saveAsTable("h");

    assertThat(catalog.getTable("e").type()).isEqualTo(TableType.EXTERNAL);
    assertThat(catalog.getTable("h").provider()).isEqualTo("hive");
    assertThat(query("SELECT * FROM e, orc.`" + warehouse.resolve("h") + "`"))
        .containsExactly("1|1");
  }

  private Column column(String name) {
    return catalog.getTable("t").column(name).orElseThrow();
  }

  private void create(Column... columns) {
    catalog.createTable("t", List.of(columns), List.of(), Map.of());
  }

  private static void assertRefused(Condition condition, Runnable attempt) {
    assertThatThrownBy(attempt::run)
        .isInstanceOfSatisfying(
            TarnException.class, e -> assertThat(e.condition()).isEqualTo(condition));
  }
}
