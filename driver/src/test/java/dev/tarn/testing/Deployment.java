package dev.tarn.testing;

import java.nio.file.Path;

/** A way to reach a warehouse, so that one suite runs both embedded and through a server. */
public interface Deployment extends AutoCloseable {
  String url();

  @Override
  default void close() {}

  static Deployment embedded(Path warehouse) {
    return () -> "jdbc:tarn:" + warehouse;
  }

  /** Returns a script's statement as this deployment's client takes it. */
  default String adapt(String sql) {
    return sql;
  }
}
