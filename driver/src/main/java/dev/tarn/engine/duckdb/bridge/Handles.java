package dev.tarn.engine.duckdb.bridge;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Objects that SQL refers to by number. */
final class Handles<T> {
  private final AtomicLong last = new AtomicLong();
  private final Map<Long, T> targets = new ConcurrentHashMap<>();

  long add(T target) {
    long handle = last.incrementAndGet();
    targets.put(handle, target);
    return handle;
  }

  T get(long handle) {
    return Objects.requireNonNull(targets.get(handle), "The statement has ended");
  }

  T remove(long handle) {
    return Objects.requireNonNull(targets.remove(handle));
  }
}
