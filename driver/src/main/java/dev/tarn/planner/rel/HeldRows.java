package dev.tarn.planner.rel;

/** A query's result that an engine keeps until it is closed. */
public interface HeldRows extends AutoCloseable {
  @Override
  void close();
}
