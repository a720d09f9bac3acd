package dev.tarn.calcite;

import dev.tarn.planner.schema.SparkSqlMacro;
import dev.tarn.spi.Result;
import java.io.Reader;
import java.util.regex.Pattern;
import org.apache.calcite.server.DdlExecutor;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlAbstractParserImpl;
import org.apache.calcite.sql.parser.SqlParserImplFactory;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.impl.SqlParserImpl;
import org.apache.calcite.util.SourceStringReader;

/**
 * Gives a plain Calcite connection Spark's statements, as its {@code parserFactory}. Queries and
 * INSERT INTO stay Calcite's. Spark's commands act on the connection's default schema, which {@link
 * TarnSchemaFactory} must have made.
 */
public final class TarnParserFactory implements SqlParserImplFactory {
  private static final Pattern COMMAND =
      Pattern.compile(
          "(?i)(CREATE|ALTER|DROP|MSCK|REPAIR|REPLACE|TRUNCATE|COMMENT|ANALYZE|LOAD|CACHE|UNCACHE|CLEAR|REFRESH|USE|SET|RESET|FROM|EXECUTE|UPDATE|DELETE|MERGE|OPTIMIZE|INSERT\\s+OVERWRITE)\\b");
  private static final Pattern REPORT = Pattern.compile("(?i)(SHOW|DESC|DESCRIBE)\\b");
  private static final Pattern BLANKS = Pattern.compile("(?s)(?:\\s|--[^\\n]*+|/\\*.*?\\*/)*+");

  @Override
  public SqlAbstractParserImpl getParser(Reader text) {
    String sql = text instanceof SourceStringReader source ? source.getSourceString() : "";
    String bare = BLANKS.matcher(sql).replaceFirst("");
    if (COMMAND.matcher(bare).lookingAt()) {
      return giving(
          text, new StatementNode(workspace -> workspace.parse(sql), TarnParserFactory::discard));
    }
    return REPORT.matcher(bare).lookingAt()
        ? giving(text, rowsOf(sql))
        : SqlParserImpl.FACTORY.getParser(text);
  }

  @Override
  public DdlExecutor getDdlExecutor() {
    return CommandExecutor.INSTANCE;
  }

  private static SqlAbstractParserImpl giving(Reader text, SqlNode node) {
    return new SqlParserImpl(text) {
      @Override
      public SqlNode parseSqlStmtEof() {
        return node;
      }
    };
  }

  private static SqlNode rowsOf(String sql) {
    SqlParserPos nowhere = SqlParserPos.ZERO;
    SqlNode call =
        new SqlUnresolvedFunction(
                new SqlIdentifier(SparkSqlMacro.NAME, nowhere),
                null,
                null,
                null,
                null,
                SqlFunctionCategory.USER_DEFINED_TABLE_FUNCTION)
            .createCall(nowhere, SqlLiteral.createCharString(sql, "UTF16", nowhere));
    return new SqlSelect(
        nowhere,
        null,
        SqlNodeList.SINGLETON_STAR,
        SqlStdOperatorTable.COLLECTION_TABLE.createCall(nowhere, call),
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }

  private static void discard(Result result) {
    if (result instanceof Result.Rows rows) {
      rows.cursor().close();
    }
  }
}
