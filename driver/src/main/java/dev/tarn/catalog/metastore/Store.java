package dev.tarn.catalog.metastore;

import dev.tarn.api.TarnException;
import java.sql.SQLException;
import java.util.function.Function;

/** A database that holds the metastore's tables. */
interface Store {
  /** What a transaction may do. */
  enum Access {
    READ,
    /** Writes that a power failure may take back, as long as no durable write follows them. */
    WRITE_LAZILY,
    WRITE_DURABLY
  }

  /** Runs the work in one transaction. Writers exclude each other from its start. */
  <T> T transaction(Access access, Function<Sql, T> work);

  /** Returns the time by a clock that all of the store's users share. */
  long clockMillis();

  /** Names the store in messages. It holds no secret. */
  String name();

  TarnException explain(SQLException error);

  /** Returns whether a COMMIT that failed with this error certainly did not happen. */
  default boolean rulesOutCommit(SQLException error) {
    return false;
  }

  void close();
}
