package dev.tarn.command.table;

import dev.tarn.api.TableChange;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.Statistics;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Queries;
import dev.tarn.setting.Settings;
import dev.tarn.table.Capability;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks changes to a table's columns and properties, and makes them in its definition. */
public record Alteration(TableRules rules, Queries queries, Settings settings) {
  public TableDefinition apply(TableDefinition before, List<TableChange> changes) {
    if (changes.stream().anyMatch(TableChange.AddColumn.class::isInstance)) {
      rules.require(before, Capability.ADD_COLUMNS);
    }
    TableDefinition table = before;
    for (TableChange change : changes) {
      if (change instanceof TableChange.SetProperty set) {
        table = TableProperties.with(table, set.key(), set.value());
      } else if (change instanceof TableChange.RemoveProperty remove) {
        table = TableProperties.with(table, remove.key(), null);
      } else {
        table = new ColumnChanges(before, table, rules, queries, settings).apply(change);
      }
    }
    HiveAvroSchema.checkUnchanged(before, table);
    rules.checkFormat(table);
    rules.checkGenerated(table);
    return table.toBuilder().statistics(remainingStatistics(before, table)).build();
  }

  /** Keeps the figures of the columns that still have the same id, name and type. */
  private static @Nullable Statistics remainingStatistics(
      TableDefinition before, TableDefinition after) {
    Statistics statistics = before.statistics();
    if (statistics == null) {
      return null;
    }
    Map<String, Map<String, String>> figures = new LinkedHashMap<>(statistics.columns());
    for (ColumnDefinition old : before.columns()) {
      if (after.columns().stream()
          .noneMatch(
              column ->
                  Objects.equals(column.stored(), old.stored())
                      && column.name().equals(old.name())
                      && column.type().equals(old.type()))) {
        figures.remove(old.name());
      }
    }
    return new Statistics(statistics.sizeInBytes(), statistics.rowCount(), figures);
  }
}
