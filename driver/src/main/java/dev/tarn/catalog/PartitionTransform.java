package dev.tarn.catalog;

import dev.tarn.api.Quoting;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A field by which a lake table is partitioned.
 *
 * @param function in lower case and as SQL spells it, such as {@code days}
 * @param column the path of a column or of a struct's field
 * @param size the number of buckets, or the width to truncate to; otherwise 0
 */
public record PartitionTransform(String function, List<String> column, int size) {
  public static final String IDENTITY = "identity";
  public static final String BUCKET = "bucket";

  /**
   * The size of each further column of one {@code bucket}, which is hashed with those before it.
   */
  public static final int SAME_BUCKETS = Integer.MIN_VALUE;

  public static PartitionTransform identity(String column) {
    return new PartitionTransform(IDENTITY, List.of(column), 0);
  }

  /** Returns whether the field is a whole column, as it is. */
  public boolean isColumn() {
    return function.equals(IDENTITY) && column.size() == 1;
  }

  public String sql() {
    String path = column.stream().map(Quoting::nameIfNeeded).collect(Collectors.joining("."));
    return function.equals(IDENTITY)
        ? path
        : function + "(" + (size > 0 ? size + ", " : "") + path + ")";
  }

  /** Returns a whole column's name as it is, and any other field as SQL. */
  public String label() {
    return isColumn() ? column.get(0) : sql();
  }
}
