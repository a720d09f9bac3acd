package dev.tarn.value;

import dev.tarn.api.DataType;

/** Which values a write converts to a column's type, and how. */
public enum AssignmentPolicy {
  /** Numbers among themselves, dates and times among themselves, and anything to text. */
  ANSI,
  /** Whatever CAST converts with ANSI off, and as it does. */
  LEGACY,
  /** Only types whose values always fit. */
  STRICT;

  /** Returns whether values of one type may be stored as another. Fields match by position. */
  public boolean accepts(DataType from, DataType to) {
    return switch (this) {
      case ANSI -> CastRules.canStoreAssign(from, to);
      case LEGACY -> CastRules.canCast(from, to, CastMode.LEGACY);
      case STRICT -> CastRules.canUpCast(from, to);
    };
  }

  public CastMode mode() {
    return this == LEGACY ? CastMode.LEGACY : CastMode.STORE;
  }
}
