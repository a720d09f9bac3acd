package dev.tarn.planner;

import dev.tarn.planner.rel.Scan;
import java.util.Set;

/**
 * Finds the rows that a statement changes. The plan's fields are a row's file and its index there,
 * which are NULL for a new row, then the ordinal of its {@link Effect}, and then its new values.
 *
 * @param target the scan whose files are numbered
 * @param assigned the indexes of the columns that an UPDATE may give other values
 * @param isRelative whether each new value is computed from the one that it replaces, so that it
 *     does not matter who wrote that
 */
public record ChangePlan(Plan plan, Scan target, Set<Integer> assigned, boolean isRelative) {
  public static final int FILE = 0;
  public static final int ROW = 1;
  public static final int EFFECT = 2;
  public static final int FIRST_VALUE = 3;

  /** What becomes of a row. */
  public enum Effect {
    /** It has matched, but no clause is for it. */
    NONE,
    DELETE,
    WRITE
  }
}
