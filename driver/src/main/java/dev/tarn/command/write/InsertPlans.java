package dev.tarn.command.write;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Names;
import dev.tarn.command.Queries;
import dev.tarn.command.state.TemporaryView;
import dev.tarn.parser.ast.Query;
import dev.tarn.parser.statement.Destination;
import dev.tarn.parser.statement.Insert;
import dev.tarn.planner.Plan;
import dev.tarn.planner.Planner;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import dev.tarn.storage.Warehouse;
import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.storage.partition.PartitionGuard;
import dev.tarn.table.Capability;
import dev.tarn.table.FixedPartition;
import dev.tarn.table.Table;
import dev.tarn.table.TableFormats;
import dev.tarn.table.Tables;
import dev.tarn.table.Verb;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks and plans the branches of INSERT statements. */
public record InsertPlans(
    Names names,
    Warehouse warehouse,
    Tables files,
    Queries queries,
    FolderTables folders,
    Settings settings) {
  private static final String OVERWRITE_MODE = "partitionOverwriteMode";

  List<PlannedInsert> plan(Insert insert) {
    return plan(insert, queries.planner());
  }

  /** Returns the plan of each branch, after checking all that can be checked without running it. */
  public List<Plan> resolve(Insert insert) {
    return plan(insert, queries.resolver()).stream().map(branch -> branch.rows().plan()).toList();
  }

  private List<PlannedInsert> plan(Insert insert, Planner planner) {
    return insert.branches().stream().map(branch -> plan(planner, branch)).toList();
  }

  private PlannedInsert plan(Planner planner, Insert.Branch branch) {
    return branch.target() instanceof Destination.IntoTable into
        ? intoTable(planner, into, branch.query())
        : intoDirectory(planner, (Destination.IntoDirectory) branch.target(), branch.query());
  }

  private PlannedInsert intoTable(Planner planner, Destination.IntoTable into, Query query) {
    TableDefinition table =
        names.temporary(into.name()).orElse(null) instanceof TemporaryView.OfFiles view
            ? folders.ofView(view)
            : names.table(into.name(), "INSERT");
    String name = table.isStored() ? table.name().quoted() : Quoting.name(into.name());
    Table target = files.of(table);
    TableCommit write = target.beginWrite(into.overwrite() ? Verb.OVERWRITE : Verb.INSERT);
    checkOptions(into.options());
    FixedPartition fixed = target.fixedPartition(into.staticPartition(), into.dynamicColumns());
    RowsToWrite rows =
        new RowsToWrite(
            warehouse,
            target,
            queries,
            planner,
            query,
            new RowsToWrite.Matching(name, into.columns(), into.byName(), fixed.values()));
    FileChanges.Mode mode = mode(target, into, fixed);
    if (into.overwrite()
        && mode != FileChanges.Mode.OVERWRITE_WRITTEN
        && !TableFormats.usesHiveCode(table.requireStorage())
        && !target.can(Capability.KEEP_OLD_FILES)) {
      WriteRules.requireNotRead(files, table.location(), rows.plan());
    }
    Map<String, @Nullable Object> byName = new HashMap<>();
    fixed
        .values()
        .forEach((index, value) -> byName.put(table.columns().get(index).name(), value.value()));
    return new PlannedInsert(
        write,
        rows,
        new FileChanges(List.of(), List.of(), List.of(), mode, fixed.key(), byName),
        into.options());
  }

  private PlannedInsert intoDirectory(
      Planner planner, Destination.IntoDirectory into, Query query) {
    TableDefinition table =
        folders.ofDirectory(into.storage(), queries.resolver().plan(query).schema());
    String name = Quoting.name(table.location().uri());
    TableCommit write = files.of(table).beginWrite(Verb.OVERWRITE);
    RowsToWrite rows =
        new RowsToWrite(
            warehouse,
            files.of(table),
            queries,
            planner,
            query,
            new RowsToWrite.Matching(name, List.of(), false, Map.of()));
    WriteRules.requireNotRead(files, table.location(), rows.plan());
    WriteRules.requireNoFileRead(files, table.location(), rows.plan());
    return new PlannedInsert(
        write,
        rows,
        FileChanges.of(List.of(), FileChanges.Mode.OVERWRITE_DIRECTORY, List.of()),
        Map.of());
  }

  private FileChanges.Mode mode(Table target, Destination.IntoTable into, FixedPartition fixed) {
    TableDefinition table = target.definition();
    if (!into.overwrite()) {
      return FileChanges.Mode.APPEND;
    } else if (into.ifPartitionNotExists()) {
      target.require(Capability.OVERWRITE_IF_ABSENT);
      PartitionGuard.check(table, settings, "INSERT OVERWRITE with IF NOT EXISTS");
      return FileChanges.Mode.OVERWRITE_IF_ABSENT;
    }
    String chosen =
        Stream.of(into.options(), table.requireStorage().options())
            .flatMap(options -> options.entrySet().stream())
            .filter(option -> option.getKey().equalsIgnoreCase(OVERWRITE_MODE))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse(settings.get(Setting.PARTITION_OVERWRITE_MODE));
    if (!chosen.equalsIgnoreCase("static") && !chosen.equalsIgnoreCase("dynamic")) {
      throw Condition.INVALID_OPTIONS.error(
          "The option "
              + Quoting.name(OVERWRITE_MODE)
              + " must be static or dynamic, not "
              + Quoting.string(chosen)
              + ".");
    }
    return !fixed.isWhole() && (table.isHive() || chosen.equalsIgnoreCase("dynamic"))
        ? FileChanges.Mode.OVERWRITE_WRITTEN
        : FileChanges.Mode.OVERWRITE;
  }

  /** Other options would write files that the table's own options misread. */
  private static void checkOptions(Map<String, String> options) {
    for (String key : options.keySet()) {
      if (!key.equalsIgnoreCase(OVERWRITE_MODE)
          && !key.equalsIgnoreCase("compression")
          && !key.equalsIgnoreCase("maxRecordsPerFile")) {
        throw Condition.NOT_SUPPORTED.error(
            "INSERT takes only the options `compression`, `maxRecordsPerFile` and "
                + Quoting.name(OVERWRITE_MODE)
                + ", not "
                + Quoting.name(key)
                + ". Set it on the table.");
      }
    }
  }
}
