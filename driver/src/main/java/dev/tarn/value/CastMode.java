package dev.tarn.value;

/** What a cast does with a value that the new type cannot hold. */
public enum CastMode {
  /** It fails. */
  ANSI,
  /** Whole numbers wrap around, and other values become NULL. */
  LEGACY,
  /** The value becomes NULL. */
  TRY,
  /** It fails as ANSI does, but reports an overflow as a failed write to a table. */
  STORE
}
