package dev.tarn.parser.ast;

import dev.tarn.api.TarnException;

/** A place in a statement. Both numbers count from 1. */
public record Position(int line, int column) {
  /** The position of a node that no text stands for. */
  public static final Position NONE = new Position(0, 0);

  public TarnException mark(TarnException error) {
    return error.at(line, column);
  }
}
