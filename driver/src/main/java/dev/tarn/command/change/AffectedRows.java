package dev.tarn.command.change;

import static java.util.Objects.requireNonNull;

import dev.tarn.api.Condition;
import dev.tarn.planner.ChangePlan;
import dev.tarn.planner.ChangePlan.Effect;
import dev.tarn.value.RowCursor;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The places of the rows that a statement changes, by the numbers of their files. */
final class AffectedRows {
  private final NavigableMap<Integer, BitSet> gone = new TreeMap<>();
  private final Map<Integer, BitSet> matched = new HashMap<>();
  private long count;
  private long inserted;
  private long updated;

  /** Reads the fields that a {@link ChangePlan} has before the new values. */
  AffectedRows(RowCursor effects, boolean needsSingleMatches) {
    while (effects.next()) {
      Effect effect = Effect.values()[(Integer) requireNonNull(effects.get(ChangePlan.EFFECT))];
      if (effects.get(ChangePlan.FILE) instanceof Integer file) {
        int row = indexOf((Long) requireNonNull(effects.get(ChangePlan.ROW)));
        if (needsSingleMatches && !add(matched, file, row)) {
          throw Condition.MERGE_CARDINALITY_VIOLATION.error(
              "A row of the table matches several rows of the source, so it is unclear what should"
                  + " become of it. Remove the duplicates from the source.");
        }
        count += effect != Effect.NONE && add(gone, file, row) ? 1 : 0;
        updated += effect == Effect.WRITE ? 1 : 0;
      } else {
        inserted++;
      }
    }
  }

  /** Returns how many rows are inserted, updated or deleted. */
  long count() {
    return count + inserted;
  }

  boolean hasInserts() {
    return inserted > 0;
  }

  boolean hasUpdates() {
    return updated > 0;
  }

  /** Returns the rows that are updated or deleted. */
  NavigableMap<Integer, BitSet> gone() {
    return gone;
  }

  private static boolean add(Map<Integer, BitSet> rowsByFile, int file, int row) {
    BitSet rows = rowsByFile.computeIfAbsent(file, unused -> new BitSet());
    boolean isNew = !rows.get(row);
    rows.set(row);
    return isNew;
  }

  private static int indexOf(long row) {
    if (row >= Integer.MAX_VALUE) {
      throw Condition.LIMIT_EXCEEDED.error(
          "Rows cannot be changed in a file of more than 2 billion. Write the table again with"
              + " `maxRecordsPerFile`.");
    }
    return (int) row;
  }
}
