package dev.tarn.command.maintain;

import dev.tarn.command.LocalChange;
import dev.tarn.command.state.RowCache;

/** Stops holding any rows. */
public record ClearCacheCommand(RowCache cache) implements LocalChange {
  @Override
  public void apply() {
    cache.clear();
  }
}
