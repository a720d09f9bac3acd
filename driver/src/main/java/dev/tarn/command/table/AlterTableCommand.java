package dev.tarn.command.table;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TableChange;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.Statistics;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Change;
import dev.tarn.command.Names;
import dev.tarn.command.Queries;
import dev.tarn.command.state.RowCache;
import dev.tarn.parser.statement.AlterTable;
import dev.tarn.setting.Settings;
import dev.tarn.storage.folder.TableOperations;
import dev.tarn.table.Capability;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Changes a table's columns and properties, all in one commit. No file is rewritten. */
public record AlterTableCommand(
    AlterTable statement,
    Names names,
    TableOperations operations,
    Queries queries,
    TableRules rules,
    RowCache cache,
    Settings settings)
    implements Change {
  @Override
  public void apply() {
    boolean adds = statement.changes().stream().anyMatch(TableChange.AddColumn.class::isInstance);
    if (adds && names.isView(statement.name())) {
      throw Condition.EXPECT_TABLE_NOT_VIEW.error(
          "ALTER ADD COLUMNS does not support views. You must drop and re-create the views for"
              + " adding the new columns. Views: "
              + Quoting.name(statement.name())
              + ".");
    }
    TableDefinition table = names.table(statement.name(), "ALTER TABLE");
    if (adds) {
      rules.require(table, Capability.ADD_COLUMNS);
      cache.remove(Names.reference(table.name()));
    }
    operations.alter(table.name(), current -> changed(current));
  }

  private TableDefinition changed(TableDefinition before) {
    TableDefinition table = before;
    for (TableChange change : statement.changes()) {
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
