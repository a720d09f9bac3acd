package dev.tarn.command.dispatch;

import dev.tarn.parser.statement.Statement;
import java.util.List;
import org.apache.calcite.sql.SqlDdl;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * A statement as a node of Calcite's syntax tree, of a kind that Calcite passes to its executor.
 */
public final class StatementNode extends SqlDdl {
  private static final SqlOperator OPERATOR =
      new SqlSpecialOperator("TARN STATEMENT", SqlKind.OTHER_DDL);

  private final Statement statement;

  public StatementNode(Statement statement) {
    super(OPERATOR, SqlParserPos.ZERO);
    this.statement = statement;
  }

  public Statement statement() {
    return statement;
  }

  @Override
  public List<SqlNode> getOperandList() {
    return List.of();
  }

  @Override
  public void unparse(SqlWriter writer, int leftPrecedence, int rightPrecedence) {
    writer.keyword(statement.getClass().getSimpleName());
  }
}
