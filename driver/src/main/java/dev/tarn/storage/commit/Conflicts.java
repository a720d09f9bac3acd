package dev.tarn.storage.commit;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.TableDefinition;

/** The errors of a statement or a transaction that another one came before. */
public final class Conflicts {
  private Conflicts() {}

  /** Marks a conflict that running the statement again in its transaction would meet again. */
  private static final class Lasting extends Exception {
    private static final long serialVersionUID = 1L;

    Lasting() {
      super(null, null, false, false);
    }
  }

  public static TarnException written(TableDefinition table) {
    return Condition.CONCURRENT_CHANGE.error(
        "The table "
            + table.name().quoted()
            + " was written after its rows were read, and going on would lose or overlook that"
            + " write. Nothing was changed; run it again.");
  }

  /** Returns the error for a transaction that has to start again. */
  public static TarnException lasting(TableDefinition table) {
    return Condition.CONCURRENT_CHANGE.error(
        "Another writer has changed "
            + table.name().quoted()
            + " since this transaction read it. Roll back, and run the transaction again.",
        new Lasting());
  }

  /** Returns the failure of a transaction's commit, which no statement's second run can mend. */
  public static TarnException lasting(TarnException failure) {
    return isPassing(failure)
        ? failure
            .condition()
            .error(failure.detail() + " The transaction has been rolled back.", new Lasting())
        : failure;
  }

  /**
   * Returns whether a statement that failed so changed nothing, and may succeed if it runs again.
   */
  public static boolean isPassing(TarnException failure) {
    return failure.condition() == Condition.CONCURRENT_CHANGE
        && !(failure.getCause() instanceof Lasting);
  }
}
