package dev.tarn.command.write;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.ColumnMapping;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Change;
import dev.tarn.command.Names;
import dev.tarn.command.ProviderRules;
import dev.tarn.command.state.RowCache;
import dev.tarn.parser.statement.LoadData;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import dev.tarn.storage.DataFile;
import dev.tarn.storage.FileListing;
import dev.tarn.storage.PathPolicy;
import dev.tarn.storage.Staging;
import dev.tarn.storage.TableWrite;
import dev.tarn.storage.Warehouse;
import dev.tarn.storage.disk.DiskEntry;
import dev.tarn.table.FileSources;
import dev.tarn.table.PartitionSpec;
import dev.tarn.table.TableFormats;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * LOAD DATA, which puts files into a Hive table as they are. Without LOCAL, the same commit removes
 * them from where they were.
 */
public record LoadDataCommand(
    LoadData statement,
    Names names,
    Warehouse warehouse,
    PathPolicy paths,
    FileSources files,
    RowCache cache,
    Settings settings,
    Execution execution)
    implements Change {
  @Override
  public void apply() {
    TableDefinition table = names.table(statement.name(), "LOAD DATA");
    List<String> key = PartitionSpec.of(table, statement.partition(), settings).fullKey();
    ProviderRules.checkLoadData(table);
    requirePlainColumns(table);
    WriteRules.requireWritableLocation(files, table, table.name().quoted());
    Path path = paths.resolve(statement.path());
    List<DataFile> sources = sources(files.listing(), path);
    try (Staging staging = files.stage()) {
      Path folder = staging.folderFor(table);
      List<Path> copies = new ArrayList<>();
      for (DataFile source : sources) {
        execution.checkRunning();
        copies.add(staging.copy(source, folder));
      }
      TableWrite write =
          new TableWrite(
              table,
              Map.of(key, copies),
              statement.overwrite() ? TableWrite.Mode.OVERWRITE : TableWrite.Mode.APPEND,
              key);
      staging.commit(List.of(write), statement.local() ? List.of() : sources);
    }
    if (statement.overwrite() && !statement.local()) {
      warehouse.removeIfEmpty(path);
    }
    cache.invalidate(table.location());
    cache.invalidate(files.listing().fixedPart(path));
  }

  private List<DataFile> sources(FileListing listing, Path path) {
    if (listing.matches(path).isEmpty()) {
      throw Condition.LOAD_DATA_PATH_NOT_EXISTS.error(
          "There is nothing to load at " + Quoting.name(statement.path()) + ". Check the path.");
    }
    List<DiskEntry> entries = listing.contents(path);
    for (DiskEntry entry : entries) {
      if (!entry.isFile()) {
        throw Condition.INVALID_OPERATION.error(
            "LOAD DATA takes only files, and "
                + Quoting.name(entry.path().toString())
                + " is not one. Choose the files with a pattern such as `*.txt`.");
      }
    }
    return entries.stream().map(FileListing::dataFile).distinct().toList();
  }

  /** Loaded files are not read, so nothing could be computed, checked or renamed in them. */
  private static void requirePlainColumns(TableDefinition table) {
    boolean hasRules =
        table.columns().stream()
                .anyMatch(
                    column -> column.identity() != null || column.generationExpression() != null)
            || table.dataColumns().stream().anyMatch(column -> !column.field().nullable());
    if (hasRules
        || ColumnMapping.describe(table, TableFormats.of(table.requireStorage()).isPositional())
            .isPresent()) {
      throw Condition.INVALID_OPERATION.error(
          "LOAD DATA cannot fill "
              + table.name().quoted()
              + ", which has NOT NULL, generated, identity, renamed, moved or dropped columns. Use INSERT with a query on the path.");
    }
  }
}
