package dev.tarn.engine.duckdb.bridge;

import dev.tarn.format.BatchReader;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One place where a statement reads rows from Java, and the readers that it has open. */
record JavaScan(RowSource source, JavaFailures failures, Set<BatchReader> openReaders) {
  private static final Logger LOG = LoggerFactory.getLogger(JavaScan.class);

  JavaScan(RowSource source, JavaFailures failures) {
    this(source, failures, ConcurrentHashMap.newKeySet());
  }

  void close(BatchReader reader) {
    try {
      if (openReaders.remove(reader)) {
        reader.close();
      }
    } catch (IOException e) {
      LOG.debug("A file that was only read did not close", e);
    }
  }

  void closeAll() {
    openReaders.forEach(this::close);
  }
}
