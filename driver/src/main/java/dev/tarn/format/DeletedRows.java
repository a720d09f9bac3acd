package dev.tarn.format;

import java.util.function.LongPredicate;

/** The rows of a data file that are no longer part of its table. */
@FunctionalInterface
public interface DeletedRows {
  /** Reads them if need be, and returns their test, which any thread may apply to a row's index. */
  LongPredicate load();
}
