package dev.tarn.command.dispatch;

import dev.tarn.spi.Result;
import java.util.function.Function;
import org.apache.calcite.jdbc.CalcitePrepare;
import org.apache.calcite.server.DdlExecutor;
import org.apache.calcite.sql.SqlNode;

/** Runs statements for Calcite, and for Tarn's own sessions, which also want their results. */
public final class CommandExecutor implements DdlExecutor {
  private final Function<CalcitePrepare.Context, Commands> commands;

  /** Takes the way to the commands from the context of a statement which Calcite is running. */
  public CommandExecutor(Function<CalcitePrepare.Context, Commands> commands) {
    this.commands = commands;
  }

  @Override
  public void executeDdl(CalcitePrepare.Context context, SqlNode node) {
    if (commands.apply(context).of(((StatementNode) node).statement()).run()
        instanceof Result.Rows rows) {
      rows.cursor().close();
    }
  }
}
