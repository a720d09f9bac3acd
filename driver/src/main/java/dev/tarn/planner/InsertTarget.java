package dev.tarn.planner;

import dev.tarn.api.StructField;
import dev.tarn.spi.TypedValue;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The table of an INSERT, and how the query's columns go into it.
 *
 * @param name the table's name in backticks, for messages
 * @param columns all its columns, with the partition columns last
 * @param listed the statement's column list, or none
 * @param fixed the values that a PARTITION clause gives, by column index, of the column's own type
 */
public record InsertTarget(
    String name,
    List<Slot> columns,
    List<String> listed,
    boolean byName,
    Map<Integer, TypedValue> fixed) {
  /** A column, with the text of its default or of its generation expression. */
  public record Slot(
      StructField field,
      @Nullable String defaultSql,
      @Nullable String generationSql,
      @Nullable Identity identity) {}

  /** The source of an identity column's values. Several threads may call it, once for each row. */
  public record Identity(boolean allowsExplicit, LongSupplier next) {}
}
