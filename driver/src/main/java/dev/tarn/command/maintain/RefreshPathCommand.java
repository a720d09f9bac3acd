package dev.tarn.command.maintain;

import dev.tarn.command.LocalChange;
import dev.tarn.command.state.RowCache;
import dev.tarn.parser.statement.RefreshPath;
import dev.tarn.storage.listing.PathPolicy;

/** Has the cache read again whatever it read from a path. */
public record RefreshPathCommand(RefreshPath statement, PathPolicy paths, RowCache cache)
    implements LocalChange {
  @Override
  public void apply() {
    cache.invalidate(paths.resolve(statement.path()));
  }
}
