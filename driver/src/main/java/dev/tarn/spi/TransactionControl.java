package dev.tarn.spi;

/** What a client can do to its transaction. */
public enum TransactionControl {
  /** If it fails, the transaction has been rolled back. */
  COMMIT,
  ROLLBACK,
  /** Commits, and lets each later statement commit by itself. */
  AUTO_COMMIT_ON,
  AUTO_COMMIT_OFF,
  READ_COMMITTED,
  SERIALIZABLE
}
