package dev.tarn.command;

import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.spi.Result;
import dev.tarn.value.RowCursor;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A command that gives a few rows with fixed columns. */
public interface Report extends Command {
  StructType header();

  List<List<@Nullable Object>> rows();

  /** Returns a header of STRING columns. */
  static StructType strings(String... labels) {
    return new StructType(
        Stream.of(labels).map(label -> new StructField(label, SimpleType.STRING)).toList());
  }

  static List<@Nullable Object> row(@Nullable Object... values) {
    return Arrays.asList(values);
  }

  /** Returns a row for each entry: its key, then its value. */
  static List<List<@Nullable Object>> pairs(Map<String, ? extends @Nullable Object> entries) {
    return entries.entrySet().stream().map(entry -> row(entry.getKey(), entry.getValue())).toList();
  }

  @Override
  default Result run() {
    // No report has a column of timestamps, so any zone will do.
    return new Result.Rows(header(), RowCursor.of(rows()), ZoneOffset.UTC);
  }

  @Override
  default boolean writes() {
    return false;
  }

  @Override
  default Optional<StructType> columns() {
    return Optional.of(header());
  }
}
