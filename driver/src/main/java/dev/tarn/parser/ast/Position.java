package dev.tarn.parser.ast;

import dev.tarn.api.TarnException;
import org.jspecify.annotations.Nullable;

/**
 * A place in a statement. Both numbers count from 1. All positions are equal, so that two syntax
 * trees are if they say the same.
 */
public record Position(int line, int column) {
  /** The position of a node that no text stands for. */
  public static final Position NONE = new Position(0, 0);

  public TarnException mark(TarnException error) {
    return error.at(line, column);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Position;
  }

  @Override
  public int hashCode() {
    return 0;
  }
}
