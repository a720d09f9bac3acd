package dev.tarn.storage.partition;

import dev.tarn.api.BoundedStringType;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.setting.Settings;
import dev.tarn.store.Location;
import dev.tarn.value.CastMode;
import dev.tarn.value.Conversions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Converts the values of partition columns to and from the text of folder names and keys. */
public final class PartitionValues {
  private final List<StructField> columns;
  private final List<Conversions.Converter> parsers = new ArrayList<>();
  private final List<Conversions.Converter> printers = new ArrayList<>();

  public PartitionValues(List<StructField> columns, Settings settings) {
    this.columns = columns;
    for (StructField column : columns) {
      DataType type = column.dataType().erased();
      // A column is of type VOID only if all its folders stand for NULL.
      parsers.add(
          type == SimpleType.VOID
              ? text -> null
              : Conversions.converter(
                  SimpleType.STRING,
                  type,
                  settings.ansi() ? CastMode.ANSI : CastMode.LEGACY,
                  settings.zone()));
      printers.add(Conversions.converter(type, SimpleType.STRING, CastMode.ANSI, settings.zone()));
    }
  }

  public static PartitionValues of(TableDefinition table, Settings settings) {
    return new PartitionValues(
        table.partitionColumns().stream().map(ColumnDefinition::field).toList(), settings);
  }

  /** Returns the key of the leading columns' values. */
  public List<String> key(List<@Nullable Object> values) {
    return IntStream.range(0, values.size()).mapToObj(i -> print(i, values.get(i))).toList();
  }

  public String print(int column, @Nullable Object value) {
    String text = (String) printers.get(column).apply(value);
    if (text == null || text.isEmpty()) {
      return PartitionDefinition.NULL_VALUE;
    } else if (columns.get(column).dataType() instanceof BoundedStringType type && type.padded()) {
      return text + " ".repeat(Math.max(0, type.length() - text.codePointCount(0, text.length())));
    }
    return text;
  }

  public @Nullable Object parse(int column, String text) {
    return text.isEmpty() || text.equals(PartitionDefinition.NULL_VALUE)
        ? null
        : parsers.get(column).apply(text);
  }

  /** Returns the values that a partition's folder spells. */
  public List<@Nullable Object> parse(List<String> spelled, Location folder) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < spelled.size(); i++) {
      try {
        values.add(parse(i, spelled.get(i)));
      } catch (TarnException e) {
        throw e.condition()
            .error(
                "The partition in %s has the value %s, which does not fit the %s column %s. Rename or remove the folder; for a table, then run MSCK REPAIR TABLE with SYNC PARTITIONS."
                    .formatted(
                        Quoting.name(folder.toString()),
                        Quoting.string(spelled.get(i)),
                        columns.get(i).dataType().sql(),
                        Quoting.name(columns.get(i).name())),
                e);
      }
    }
    return values;
  }

  /**
   * Returns the key for the values that folders spell. A text that is no value of its column stays.
   */
  public List<String> keyOfSpelling(List<String> spelled) {
    return IntStream.range(0, spelled.size())
        .mapToObj(i -> keyOfSpelling(i, spelled.get(i)))
        .toList();
  }

  private String keyOfSpelling(int column, String text) {
    try {
      Object value = parse(column, text);
      return value == null && !text.isEmpty() ? text : print(column, value);
    } catch (TarnException e) {
      return text;
    }
  }
}
