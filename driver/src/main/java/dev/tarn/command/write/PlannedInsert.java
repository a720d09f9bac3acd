package dev.tarn.command.write;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.CommandContext;
import dev.tarn.command.state.TemporaryView;
import dev.tarn.parser.ast.Query;
import dev.tarn.parser.statement.Destination;
import dev.tarn.parser.statement.Insert;
import dev.tarn.planner.Planner;
import dev.tarn.setting.Setting;
import dev.tarn.spi.TypedValue;
import dev.tarn.storage.PathPolicy;
import dev.tarn.storage.TableWrite;
import dev.tarn.storage.Warehouse;
import dev.tarn.table.PartitionGuard;
import dev.tarn.table.PartitionSpec;
import dev.tarn.table.PartitionValues;
import dev.tarn.table.TableFormats;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One branch of an INSERT, checked and ready to run.
 *
 * @param options those of the WITH clause
 */
record PlannedInsert(
    TableDefinition table,
    RowsToWrite rows,
    TableWrite.Mode mode,
    List<String> staticKey,
    Map<String, String> options) {
  private static final String OVERWRITE_MODE = "partitionOverwriteMode";

  static PlannedInsert of(CommandContext context, Planner planner, Insert.Branch branch) {
    return branch.target() instanceof Destination.IntoTable into
        ? intoTable(context, planner, into, branch.query())
        : intoDirectory(
            context, planner, (Destination.IntoDirectory) branch.target(), branch.query());
  }

  /** Returns whether IF NOT EXISTS already rules the write out, so that its query need not run. */
  boolean isNeedless(Warehouse warehouse) {
    return mode == TableWrite.Mode.OVERWRITE_IF_ABSENT
        && !warehouse.partitions(table, staticKey).isEmpty();
  }

  private static PlannedInsert intoTable(
      CommandContext context, Planner planner, Destination.IntoTable into, Query query) {
    TableDefinition table =
        context.names().temporary(into.name()).orElse(null) instanceof TemporaryView.OfFiles view
            ? FolderTables.ofView(context, view)
            : context.names().table(into.name(), "INSERT");
    String name = table.isStored() ? table.name().quoted() : Quoting.name(into.name());
    WriteRules.requireWritableLocation(context, table, name);
    checkOptions(into.options());
    PartitionSpec spec = PartitionSpec.of(table, into.staticPartition(), context.settings());
    into.dynamicColumns()
        .forEach(column -> PartitionSpec.indexOf(table, column, context.settings()));
    Map<Integer, TypedValue> fixed = new HashMap<>();
    spec.values().forEach((index, value) -> fixed.put(table.dataColumns().size() + index, value));
    RowsToWrite rows =
        new RowsToWrite(
            context,
            planner,
            table,
            query,
            new RowsToWrite.Matching(name, into.columns(), into.byName(), fixed));
    List<String> staticKey = staticKey(context, table, into, spec);
    TableWrite.Mode mode = mode(context, table, into, staticKey);
    if (into.overwrite()
        && mode != TableWrite.Mode.OVERWRITE_WRITTEN
        && !TableFormats.usesHiveCode(table.requireStorage())) {
      WriteRules.requireNotRead(context, table.location(), rows.plan());
    }
    return new PlannedInsert(table, rows, mode, staticKey, into.options());
  }

  private static PlannedInsert intoDirectory(
      CommandContext context, Planner planner, Destination.IntoDirectory into, Query query) {
    TableDefinition table =
        FolderTables.ofDirectory(context, into.storage(), context.resolver().plan(query).schema());
    String name = Quoting.name(PathPolicy.uri(table.location()));
    WriteRules.requireWritableLocation(context, table, name);
    RowsToWrite rows =
        new RowsToWrite(
            context,
            planner,
            table,
            query,
            new RowsToWrite.Matching(name, List.of(), false, Map.of()));
    WriteRules.requireNotRead(context, table.location(), rows.plan());
    WriteRules.requireNoFileRead(context, table.location(), rows.plan());
    return new PlannedInsert(table, rows, TableWrite.Mode.OVERWRITE, List.of(), Map.of());
  }

  private static List<String> staticKey(
      CommandContext context,
      TableDefinition table,
      Destination.IntoTable into,
      PartitionSpec spec) {
    int named = into.staticPartition().size() + into.dynamicColumns().size();
    String columns =
        table.partitionColumns().stream()
            .map(column -> Quoting.name(column.name()))
            .collect(Collectors.joining(", "));
    if (named != 0 && named != table.partitionColumns().size()) {
      throw Condition.INVALID_OPERATION.error(
          "The PARTITION clause must name each partition column, with or without a value: "
              + columns
              + ".");
    } else if (spec.selector().leadingKey().size() != spec.values().size()) {
      throw Condition.INVALID_OPERATION.error(
          "In the order "
              + columns
              + ", no partition column with a value may follow one without. Put the value in the query instead.");
    }
    List<@Nullable Object> values = new ArrayList<>();
    spec.values().values().forEach(value -> values.add(value.value()));
    return PartitionValues.of(table, context.settings()).key(values);
  }

  private static TableWrite.Mode mode(
      CommandContext context,
      TableDefinition table,
      Destination.IntoTable into,
      List<String> staticKey) {
    if (!into.overwrite()) {
      return TableWrite.Mode.APPEND;
    } else if (into.ifPartitionNotExists()) {
      PartitionGuard.check(table, context.settings(), "INSERT OVERWRITE with IF NOT EXISTS");
      return TableWrite.Mode.OVERWRITE_IF_ABSENT;
    }
    String chosen =
        Stream.of(into.options(), table.requireStorage().options())
            .flatMap(options -> options.entrySet().stream())
            .filter(option -> option.getKey().equalsIgnoreCase(OVERWRITE_MODE))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse(context.settings().get(Setting.PARTITION_OVERWRITE_MODE));
    if (!chosen.equalsIgnoreCase("static") && !chosen.equalsIgnoreCase("dynamic")) {
      throw Condition.INVALID_OPTIONS.error(
          "The option "
              + Quoting.name(OVERWRITE_MODE)
              + " must be static or dynamic, not "
              + Quoting.string(chosen)
              + ".");
    }
    boolean hasDynamicColumns = staticKey.size() < table.partitionColumns().size();
    return hasDynamicColumns && (table.isHive() || chosen.equalsIgnoreCase("dynamic"))
        ? TableWrite.Mode.OVERWRITE_WRITTEN
        : TableWrite.Mode.OVERWRITE;
  }

  /** Other options would write files that the table's own options misread. */
  private static void checkOptions(Map<String, String> options) {
    for (String key : options.keySet()) {
      if (!key.equalsIgnoreCase(OVERWRITE_MODE) && !key.equalsIgnoreCase("compression")) {
        throw Condition.NOT_SUPPORTED.error(
            "INSERT takes only the options `compression` and "
                + Quoting.name(OVERWRITE_MODE)
                + ", not "
                + Quoting.name(key)
                + ". Set it on the table.");
      }
    }
  }
}
