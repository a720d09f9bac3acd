package dev.tarn.command;

/** A command that changes only its connection, and so may run on a read-only one. */
public interface LocalChange extends Change {
  @Override
  default boolean writes() {
    return false;
  }
}
