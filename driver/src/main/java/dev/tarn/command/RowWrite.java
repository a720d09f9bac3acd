package dev.tarn.command;

import dev.tarn.spi.Result;

/** A command that writes rows, as a part of its connection's transaction. */
public interface RowWrite extends Command {
  /** Returns the number of rows that it has written, changed or deleted. */
  long write();

  @Override
  default Result run() {
    return new Result.Count(write());
  }

  @Override
  default boolean writes() {
    return true;
  }

  @Override
  default boolean isTransactional() {
    return true;
  }
}
