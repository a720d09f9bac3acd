package dev.tarn.command;

import dev.tarn.api.StructType;
import dev.tarn.spi.Result;
import java.util.Optional;

/** One statement, ready to run. */
public interface Command {
  Result run(CommandContext context);

  /** Returns whether running would change the warehouse or any file. */
  boolean writes(CommandContext context);

  /** Returns the columns that running would give, if it gives rows. This changes nothing. */
  default Optional<StructType> columns(CommandContext context) {
    return Optional.empty();
  }
}
