package dev.tarn.catalog;

import java.util.Set;

/**
 * What a table's columns have used up, so that no id, position or stored name is given out twice.
 *
 * @param retiredNames the stored names of dropped columns and fields, as dotted paths in lower case
 */
public record ColumnHistory(int lastId, int nextPosition, Set<String> retiredNames) {
  public static final ColumnHistory EMPTY = new ColumnHistory(0, 0, Set.of());

  public ColumnHistory {
    retiredNames = Set.copyOf(retiredNames);
  }
}
