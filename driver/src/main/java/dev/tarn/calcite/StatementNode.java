package dev.tarn.calcite;

import dev.tarn.parser.statement.Statement;
import dev.tarn.spi.Execution;
import dev.tarn.spi.Result;
import dev.tarn.workspace.Workspace;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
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

  private final Function<Workspace, Statement> statement;
  private final Consumer<Result> receiver;

  /**
   * Makes a node.
   *
   * @param statement gives it under the settings of the workspace that it runs in
   * @param receiver takes the result, for which Calcite's executor has no place
   */
  public StatementNode(Function<Workspace, Statement> statement, Consumer<Result> receiver) {
    super(OPERATOR, SqlParserPos.ZERO);
    this.statement = statement;
    this.receiver = receiver;
  }

  void run(Workspace workspace, Execution execution) {
    receiver.accept(workspace.run(statement.apply(workspace), execution));
  }

  @Override
  public List<SqlNode> getOperandList() {
    return List.of();
  }

  @Override
  public void unparse(SqlWriter writer, int leftPrecedence, int rightPrecedence) {
    writer.keyword(OPERATOR.getName());
  }
}
