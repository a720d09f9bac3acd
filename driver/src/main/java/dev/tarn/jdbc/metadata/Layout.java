package dev.tarn.jdbc.metadata;

import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.jdbc.base.SqlErrors;
import dev.tarn.jdbc.result.TarnResultSet;
import dev.tarn.spi.Result;
import dev.tarn.value.RowCursor;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns that JDBC prescribes for each metadata result. */
enum Layout {
  ATTRIBUTES(
      "TYPE_CAT TYPE_SCHEM TYPE_NAME ATTR_NAME DATA_TYPE:int ATTR_TYPE_NAME ATTR_SIZE:int",
      "DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS ATTR_DEF SQL_DATA_TYPE:int",
      "SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE",
      "SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:smallint"),
  CATALOGS("TABLE_CAT"),
  CLIENT_INFO("NAME MAX_LEN:int DEFAULT_VALUE DESCRIPTION"),
  COLUMNS(
      "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int",
      "BUFFER_LENGTH:int DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS COLUMN_DEF",
      "SQL_DATA_TYPE:int SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int",
      "IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:smallint",
      "IS_AUTOINCREMENT IS_GENERATEDCOLUMN"),
  COLUMN_PRIVILEGES(
      "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE"),
  FOREIGN_KEYS(
      "PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM",
      "FKTABLE_NAME FKCOLUMN_NAME KEY_SEQ:smallint UPDATE_RULE:smallint DELETE_RULE:smallint",
      "FK_NAME PK_NAME DEFERRABILITY:smallint"),
  FUNCTIONS(
      "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:smallint SPECIFIC_NAME"),
  FUNCTION_COLUMNS(
      "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME COLUMN_NAME COLUMN_TYPE:smallint DATA_TYPE:int",
      "TYPE_NAME PRECISION:int LENGTH:int SCALE:smallint RADIX:smallint NULLABLE:smallint",
      "REMARKS CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE SPECIFIC_NAME"),
  INDEXES(
      "TABLE_CAT TABLE_SCHEM TABLE_NAME NON_UNIQUE:boolean INDEX_QUALIFIER INDEX_NAME",
      "TYPE:smallint ORDINAL_POSITION:smallint COLUMN_NAME ASC_OR_DESC CARDINALITY:bigint",
      "PAGES:bigint FILTER_CONDITION"),
  PRIMARY_KEYS("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:smallint PK_NAME"),
  PROCEDURES(
      "PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME RESERVED_1 RESERVED_2 RESERVED_3 REMARKS",
      "PROCEDURE_TYPE:smallint SPECIFIC_NAME"),
  PROCEDURE_COLUMNS(
      "PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME COLUMN_NAME COLUMN_TYPE:smallint",
      "DATA_TYPE:int TYPE_NAME PRECISION:int LENGTH:int SCALE:smallint RADIX:smallint",
      "NULLABLE:smallint REMARKS COLUMN_DEF SQL_DATA_TYPE:int SQL_DATETIME_SUB:int",
      "CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE SPECIFIC_NAME"),
  PSEUDO_COLUMNS(
      "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int COLUMN_SIZE:int",
      "DECIMAL_DIGITS:int NUM_PREC_RADIX:int COLUMN_USAGE REMARKS CHAR_OCTET_LENGTH:int",
      "IS_NULLABLE"),
  ROW_IDENTIFIERS(
      "SCOPE:smallint COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int BUFFER_LENGTH:int",
      "DECIMAL_DIGITS:smallint PSEUDO_COLUMN:smallint"),
  SCHEMAS("TABLE_SCHEM TABLE_CATALOG"),
  SUPER_TABLES("TABLE_CAT TABLE_SCHEM TABLE_NAME SUPERTABLE_NAME"),
  SUPER_TYPES("TYPE_CAT TYPE_SCHEM TYPE_NAME SUPERTYPE_CAT SUPERTYPE_SCHEM SUPERTYPE_NAME"),
  TABLES(
      "TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME",
      "SELF_REFERENCING_COL_NAME REF_GENERATION"),
  TABLE_PRIVILEGES("TABLE_CAT TABLE_SCHEM TABLE_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE"),
  TABLE_TYPES("TABLE_TYPE"),
  TYPES(
      "TYPE_NAME DATA_TYPE:int PRECISION:int LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS",
      "NULLABLE:smallint CASE_SENSITIVE:boolean SEARCHABLE:smallint UNSIGNED_ATTRIBUTE:boolean",
      "FIXED_PREC_SCALE:boolean AUTO_INCREMENT:boolean LOCAL_TYPE_NAME MINIMUM_SCALE:smallint",
      "MAXIMUM_SCALE:smallint SQL_DATA_TYPE:int SQL_DATETIME_SUB:int NUM_PREC_RADIX:int"),
  USER_TYPES("TYPE_CAT TYPE_SCHEM TYPE_NAME CLASS_NAME DATA_TYPE:int REMARKS BASE_TYPE:smallint");

  private final StructType columns;
  private final Map<String, Integer> positions = new HashMap<>();

  /** Each word names a column, whose type is STRING unless another follows a colon. */
  Layout(String... lines) {
    columns =
        new StructType(
            Arrays.stream(String.join(" ", lines).split(" "))
                .map(word -> word.split(":"))
                .map(
                    parts ->
                        new StructField(
                            parts[0],
                            parts.length == 1
                                ? SimpleType.STRING
                                : SimpleType.valueOf(parts[1].toUpperCase(Locale.ROOT))))
                .toList());
    columns.names().forEach(name -> positions.put(name, positions.size()));
  }

  Row row() {
    return new Row();
  }

  ResultSet empty() throws SQLException {
    return of(Stream::empty);
  }

  ResultSet of(Supplier<Stream<Row>> rows) throws SQLException {
    List<List<@Nullable Object>> values =
        SqlErrors.call(() -> rows.get().map(row -> Arrays.asList(row.values)).toList());
    return TarnResultSet.detached(new Result.Rows(columns, RowCursor.of(values), ZoneOffset.UTC));
  }

  /** A row whose columns are NULL until they are set. */
  final class Row {
    private final @Nullable Object[] values = new Object[positions.size()];

    Row set(String column, @Nullable Object value) {
      values[Objects.requireNonNull(positions.get(column))] = value;
      return this;
    }
  }
}
