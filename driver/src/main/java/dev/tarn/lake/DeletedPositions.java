package dev.tarn.lake;

import dev.tarn.api.Condition;
import java.util.BitSet;
import java.util.function.LongPredicate;

/** The indexes of a file's deleted rows. Any thread may test them once they have all been added. */
public final class DeletedPositions implements LongPredicate {
  private final BitSet rows = new BitSet();

  public void add(long row) {
    if (row >= Integer.MAX_VALUE) {
      throw Condition.LIMIT_EXCEEDED.error(
          "Tarn does not apply deletes to a file of more than " + Integer.MAX_VALUE + " rows.");
    }
    rows.set((int) row);
  }

  public void addAll(DeletedPositions others) {
    rows.or(others.rows);
  }

  @Override
  public boolean test(long row) {
    return row < Integer.MAX_VALUE && rows.get((int) row);
  }
}
