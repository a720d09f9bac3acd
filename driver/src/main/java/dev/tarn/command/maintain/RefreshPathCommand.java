package dev.tarn.command.maintain;

import dev.tarn.command.CommandContext;
import dev.tarn.command.LocalChange;
import dev.tarn.parser.statement.RefreshPath;

/** Has the cache read again whatever it read from a path. */
public record RefreshPathCommand(RefreshPath statement) implements LocalChange {
  @Override
  public void apply(CommandContext context) {
    context.state().cache().invalidate(context.paths().resolve(statement.path()));
  }
}
