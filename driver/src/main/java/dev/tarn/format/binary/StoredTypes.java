package dev.tarn.format.binary;

import dev.tarn.api.DataType;
import dev.tarn.api.StructType;
import dev.tarn.api.TarnException;
import dev.tarn.format.FileColumn;
import dev.tarn.format.FileScan;
import dev.tarn.value.Conversions;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tells whether files hold their columns' own types or narrower ones. Spark refuses other values in
 * Parquet, and rounds or wraps them in ORC.
 */
public final class StoredTypes {
  private StoredTypes() {}

  /** Returns whether reading a sample of the files needs no conversion but widening. */
  public static boolean needOnlyWidening(FileScan scan) {
    StructType columns = FileColumn.row(scan.columns());
    try {
      return scan.sample().stream()
          .flatMap(file -> scan.format().inferSchema(List.of(file), scan.context()).stream())
          .allMatch(stored -> widens(stored.erased(), columns));
    } catch (TarnException unreadable) {
      return false;
    }
  }

  private static boolean widens(DataType from, DataType to) {
    if (from instanceof StructType stored && to instanceof StructType wanted) {
      return stored.fields().stream()
          .allMatch(
              field ->
                  wanted.fields().stream()
                      .filter(other -> other.name().equalsIgnoreCase(field.name()))
                      .allMatch(other -> widens(field.dataType(), other.dataType())));
    } else if (from.isNested() && from.kind() == to.kind()) {
      return IntStream.range(0, from.children().size())
          .allMatch(i -> widens(from.children().get(i), to.children().get(i)));
    }
    return from.equals(to)
        || (from.isIntegral() == to.isIntegral() && Conversions.alwaysFits(from, to));
  }
}
