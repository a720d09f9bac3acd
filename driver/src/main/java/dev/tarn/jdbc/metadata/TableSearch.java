package dev.tarn.jdbc.metadata;

import dev.tarn.jdbc.result.JdbcType;
import dev.tarn.spi.Listings;
import dev.tarn.spi.Listings.ColumnEntry;
import dev.tarn.spi.Listings.TableEntry;
import dev.tarn.spi.Listings.TableKind;
import java.sql.DatabaseMetaData;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the schemas, tables and columns that match JDBC's patterns, in JDBC's order. */
final class TableSearch {
  /** Up to this many tables are looked up one by one, and more in one listing. */
  private static final int FEW_TABLES = 8;

  private final Listings listings;
  private final @Nullable String catalog;
  private final NamePattern schemaPattern;

  TableSearch(Listings listings, @Nullable String catalog, @Nullable String schemaPattern) {
    this.listings = listings;
    this.catalog = catalog;
    this.schemaPattern = new NamePattern(schemaPattern);
  }

  /** No catalog is listed, but tools that know Spark ask for its name. */
  static boolean isOwnCatalog(@Nullable String catalog) {
    return catalog == null
        || catalog.isEmpty()
        || catalog.equals("%")
        || catalog.equalsIgnoreCase("spark_catalog");
  }

  Stream<Layout.Row> schemas() {
    return databases().map(name -> Layout.SCHEMAS.row().set("TABLE_SCHEM", name));
  }

  Stream<Layout.Row> tables(
      NamePattern names, String @Nullable [] types, Function<TableKind, String> typeName) {
    return databases()
        .flatMap(database -> matching(database, names))
        .filter(
            table ->
                types == null
                    || Arrays.stream(types)
                        .anyMatch(typeName.apply(table.kind())::equalsIgnoreCase))
        .sorted(Comparator.comparing(table -> typeName.apply(table.kind())))
        .map(
            table ->
                Layout.TABLES
                    .row()
                    .set("TABLE_SCHEM", table.database())
                    .set("TABLE_NAME", table.name())
                    .set("TABLE_TYPE", typeName.apply(table.kind()))
                    .set("REMARKS", table.comment()));
  }

  Stream<Layout.Row> columns(NamePattern tables, NamePattern columns) {
    return databases()
        .flatMap(database -> matchingWithColumns(database, tables))
        .flatMap(
            table ->
                IntStream.range(0, table.columns().size())
                    .filter(i -> columns.test(table.columns().get(i).name()))
                    .mapToObj(i -> column(table, i)));
  }

  private Stream<String> databases() {
    return isOwnCatalog(catalog)
        ? listings.databases().stream().filter(schemaPattern).sorted()
        : Stream.empty();
  }

  private Stream<TableEntry> matching(String database, NamePattern names) {
    return names
        .exactName()
        .map(name -> listings.table(database, name).stream())
        .orElseGet(() -> select(listings.tables(database, false), names));
  }

  /** Tools pass names with unescaped underscores, so most patterns match only a table or two. */
  private Stream<TableEntry> matchingWithColumns(String database, NamePattern names) {
    if (names.isOpen()) {
      return select(listings.tables(database, true), names);
    }
    List<TableEntry> tables = matching(database, names).toList();
    if (names.exactName().isPresent()) {
      return tables.stream();
    }
    return tables.size() <= FEW_TABLES
        ? tables.stream().flatMap(table -> listings.table(database, table.name()).stream())
        : select(listings.tables(database, true), names);
  }

  private static Stream<TableEntry> select(List<TableEntry> tables, NamePattern names) {
    return tables.stream()
        .filter(table -> names.test(table.name()))
        .sorted(Comparator.comparing(TableEntry::name));
  }

  private static Layout.Row column(TableEntry table, int index) {
    ColumnEntry column = table.columns().get(index);
    JdbcType type = JdbcType.of(column.type());
    int mostBytes = (int) Math.min(4L * type.precision(), Integer.MAX_VALUE);
    return Layout.COLUMNS
        .row()
        .set("TABLE_SCHEM", table.database())
        .set("TABLE_NAME", table.name())
        .set("COLUMN_NAME", column.name())
        .set("DATA_TYPE", type.code())
        .set("TYPE_NAME", type.name())
        .set("COLUMN_SIZE", type.precision() == 0 ? null : type.precision())
        .set("DECIMAL_DIGITS", type.isNumber() || type.scale() > 0 ? type.scale() : null)
        .set("NUM_PREC_RADIX", type.isNumber() ? 10 : null)
        .set(
            "NULLABLE",
            column.nullable() ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls)
        .set("REMARKS", column.comment())
        .set("COLUMN_DEF", column.defaultValue())
        .set("CHAR_OCTET_LENGTH", type.isText() ? mostBytes : null)
        .set("ORDINAL_POSITION", index + 1)
        .set("IS_NULLABLE", yesOrNo(column.nullable()))
        .set("IS_AUTOINCREMENT", yesOrNo(column.identity()))
        .set("IS_GENERATEDCOLUMN", yesOrNo(column.generated()));
  }

  private static String yesOrNo(boolean answer) {
    return answer ? "YES" : "NO";
  }
}
