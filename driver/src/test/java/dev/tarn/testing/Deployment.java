package dev.tarn.testing;

import dev.tarn.testing.s3.TestBucket;
import java.nio.file.Path;

/** A way to reach a warehouse, so that one suite runs both embedded and through a server. */
public interface Deployment extends AutoCloseable {
  String url();

  @Override
  default void close() {}

  static Deployment embedded(Path warehouse) {
    return () -> "jdbc:tarn:" + warehouse;
  }

  /** Returns the bucket that holds all files, if they are not on the disk. */
  default TestBucket bucket() {
    return null;
  }

  /** Returns a script's statement as this deployment's client takes it. */
  default String adapt(String sql) {
    return sql;
  }
}
