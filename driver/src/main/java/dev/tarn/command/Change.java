package dev.tarn.command;

import dev.tarn.spi.Result;

/** A command that changes the warehouse, and neither gives nor counts rows. */
public interface Change extends Command {
  void apply();

  @Override
  default Result run() {
    apply();
    return Result.DONE;
  }

  @Override
  default boolean writes() {
    return true;
  }
}
