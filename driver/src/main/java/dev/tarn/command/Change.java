package dev.tarn.command;

import dev.tarn.spi.Result;

/** A command that changes the warehouse, and neither gives nor counts rows. */
public interface Change extends Command {
  void apply(CommandContext context);

  @Override
  default Result run(CommandContext context) {
    apply(context);
    return Result.DONE;
  }

  @Override
  default boolean writes(CommandContext context) {
    return true;
  }
}
