package dev.tarn.command.dispatch;

import dev.tarn.api.StructType;
import dev.tarn.command.Command;
import dev.tarn.command.CommandContext;
import dev.tarn.spi.Result;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.jdbc.CalcitePrepare;
import org.apache.calcite.server.DdlExecutor;
import org.apache.calcite.sql.SqlNode;

/** Runs statements for Calcite, and for Tarn's own sessions, which also want their results. */
public final class CommandExecutor implements DdlExecutor {
  private final Function<CalcitePrepare.Context, CommandContext> contexts;

  /** Takes the way to a command's context from that of a statement which Calcite is running. */
  public CommandExecutor(Function<CalcitePrepare.Context, CommandContext> contexts) {
    this.contexts = contexts;
  }

  @Override
  public void executeDdl(CalcitePrepare.Context context, SqlNode node) {
    if (execute((StatementNode) node, contexts.apply(context)) instanceof Result.Rows rows) {
      rows.cursor().close();
    }
  }

  public Result execute(StatementNode node, CommandContext context) {
    return Commands.of(node.statement()).run(context);
  }

  /** Returns the columns that a statement would give, if it gives rows. This changes nothing. */
  public Optional<StructType> describe(StatementNode node, CommandContext context) {
    return Commands.of(node.statement()).columns(context);
  }

  /** Returns the command that a statement runs, for a caller that checks it first. */
  public Command command(StatementNode node, CommandContext context) {
    return Commands.of(node.statement()).settled(context);
  }
}
