package dev.tarn.command.maintain;

import dev.tarn.command.CommandContext;
import dev.tarn.command.LocalChange;

/** Stops holding any rows. */
public record ClearCacheCommand() implements LocalChange {
  @Override
  public void apply(CommandContext context) {
    context.state().cache().clear();
  }
}
