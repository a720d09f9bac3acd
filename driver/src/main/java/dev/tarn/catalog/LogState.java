package dev.tarn.catalog;

import java.util.List;

/**
 * The version of a lake table's log from which a definition has its columns. It is never stored.
 */
public interface LogState {
  /** Returns a number that grows with each commit. */
  long version();

  List<PartitionTransform> partitioning();
}
