package dev.tarn.calcite;

import dev.tarn.api.Condition;
import dev.tarn.command.dispatch.CommandExecutor;
import dev.tarn.command.dispatch.Commands;
import dev.tarn.command.dispatch.StatementNode;
import dev.tarn.parser.SqlText;
import dev.tarn.parser.statement.builder.StatementParser;
import dev.tarn.planner.schema.WarehouseSchema;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import java.io.Reader;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.calcite.jdbc.CalcitePrepare;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.server.DdlExecutor;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlAbstractParserImpl;
import org.apache.calcite.sql.parser.SqlParserImplFactory;
import org.apache.calcite.sql.parser.impl.SqlParserImpl;
import org.apache.calcite.util.SourceStringReader;

/**
 * Gives a plain Calcite connection Spark's DDL, as its {@code parserFactory}. Statements that start
 * with CREATE, ALTER, DROP or MSCK go to Tarn's parser and executor, and act on the connection's
 * default schema, which {@link TarnSchemaFactory} must have made. All others are Calcite's.
 */
public final class TarnParserFactory implements SqlParserImplFactory {
  private static final Pattern DDL = Pattern.compile("(?i)\\s*(CREATE|ALTER|DROP|MSCK)\\b");

  @Override
  public SqlAbstractParserImpl getParser(Reader text) {
    if (!(text instanceof SourceStringReader source)
        || !DDL.matcher(source.getSourceString()).lookingAt()) {
      return SqlParserImpl.FACTORY.getParser(text);
    }
    return new SqlParserImpl(text) {
      @Override
      public SqlNode parseSqlStmtEof() {
        return new StatementNode(
            StatementParser.parse(SqlText.parse(source.getSourceString(), Settings.DEFAULTS)));
      }
    };
  }

  @Override
  public DdlExecutor getDdlExecutor() {
    return new CommandExecutor(TarnParserFactory::commands);
  }

  private static Commands commands(CalcitePrepare.Context calcite) {
    List<String> path = calcite.getDefaultSchemaPath();
    CalciteSchema schema =
        path.size() == 1 ? calcite.getRootSchema().getSubSchema(path.get(0), true) : null;
    if (schema != null
        && schema.schema instanceof WarehouseSchema warehouse
        && warehouse.reader() instanceof TarnSchemaFactory.Lent lent) {
      return lent.workspace().commands(new Execution());
    }
    throw Condition.INVALID_OPERATION.error(
        "DDL acts on the default schema, which is not a Tarn warehouse. Set `defaultSchema` in the model.");
  }
}
