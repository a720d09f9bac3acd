package dev.tarn.catalog;

import java.util.List;

/** A table's CLUSTERED BY clause. */
public record Bucketing(int count, List<String> columns, List<String> sortColumns) {
  public Bucketing {
    columns = List.copyOf(columns);
    sortColumns = List.copyOf(sortColumns);
  }
}
