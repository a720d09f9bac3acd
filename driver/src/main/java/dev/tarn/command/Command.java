package dev.tarn.command;

import dev.tarn.api.StructType;
import dev.tarn.spi.Result;
import java.util.Optional;

/** One statement with all that it works on, ready to run once. */
public interface Command {
  Result run();

  /** Returns whether running would change a file, or anything that other connections see. */
  boolean writes();

  /** Returns whether the command's writes can wait for a commit. Other writes commit at once. */
  default boolean isTransactional() {
    return false;
  }

  /** Returns the columns that running would give, if it gives rows. This changes nothing. */
  default Optional<StructType> columns() {
    return Optional.empty();
  }

  /**
   * Returns the command that really runs, where that is computed. Only its answer to {@link
   * #writes} is sure to hold, since computing it again could give another.
   */
  default Command settled() {
    return this;
  }
}
