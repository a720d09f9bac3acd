package dev.tarn.spi;

import java.util.function.Consumer;

/** Reports on a whole warehouse, which change nothing. An embedded connection unwraps to this. */
public interface Maintenance {
  /** Gives, piece by piece, SQL that recreates the catalog over the same files. */
  void dump(Consumer<String> sql);

  /** Gives a sentence for each way in which the catalog and the files disagree. */
  void check(Consumer<String> problems);
}
