package dev.tarn.command.maintain;

import dev.tarn.command.LocalChange;
import dev.tarn.command.Names;
import dev.tarn.command.state.RowCache;
import dev.tarn.parser.statement.UncacheTable;

/** Stops holding the rows of a table or a view. */
public record UncacheTableCommand(UncacheTable statement, Names names, RowCache cache)
    implements LocalChange {
  @Override
  public void apply() {
    if (!statement.ifExists() || names.exists(statement.name())) {
      cache.remove(names.reference(statement.name()));
    }
  }
}
