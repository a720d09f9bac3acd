package dev.tarn.calcite;

import dev.tarn.api.Condition;
import dev.tarn.spi.Execution;
import dev.tarn.workspace.Workspace;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.jdbc.CalcitePrepare;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.server.DdlExecutor;
import org.apache.calcite.sql.SqlNode;

/**
 * The one door for DDL, from Calcite's connections and from Tarn's own. It acts on the default
 * schema.
 */
public final class CommandExecutor implements DdlExecutor {
  public static final DdlExecutor INSTANCE = new CommandExecutor();

  private CommandExecutor() {}

  @Override
  public void executeDdl(CalcitePrepare.Context context, SqlNode node) {
    List<String> path = context.getDefaultSchemaPath();
    CalciteSchema schema =
        path.size() == 1 ? context.getRootSchema().getSubSchema(path.get(0), true) : null;
    Workspace workspace =
        Optional.ofNullable(schema)
            .flatMap(found -> Workspace.behind(found.schema))
            .orElseThrow(
                () ->
                    Condition.INVALID_OPERATION.error(
                        "DDL acts on the default schema, which is not a Tarn warehouse. Set"
                            + " `defaultSchema` in the model."));
    if (!(node instanceof StatementNode statement)) {
      throw Condition.NOT_SUPPORTED.error(
          "Tarn does not run Calcite's own " + node.getKind() + ".");
    }
    statement.run(
        workspace, context instanceof StatementContext own ? own.execution() : new Execution());
  }
}
