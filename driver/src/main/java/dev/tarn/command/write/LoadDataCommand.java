package dev.tarn.command.write;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.ColumnMapping;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Names;
import dev.tarn.command.RowWrite;
import dev.tarn.command.state.RowCache;
import dev.tarn.parser.statement.LoadData;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import dev.tarn.storage.Warehouse;
import dev.tarn.storage.commit.AddedFile;
import dev.tarn.storage.commit.FileChanges;
import dev.tarn.storage.commit.TableCommit;
import dev.tarn.storage.listing.FileListing;
import dev.tarn.storage.listing.PathPolicy;
import dev.tarn.storage.listing.PersonalFolders;
import dev.tarn.storage.partition.PartitionValues;
import dev.tarn.store.DataFile;
import dev.tarn.store.Entry;
import dev.tarn.store.Location;
import dev.tarn.store.WorkFolder;
import dev.tarn.table.Capability;
import dev.tarn.table.PartitionSpec;
import dev.tarn.table.StatementWrite;
import dev.tarn.table.Table;
import dev.tarn.table.TableFormats;
import dev.tarn.table.Tables;
import dev.tarn.table.Verb;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * LOAD DATA, which puts files into a Hive table as they are. Without LOCAL, the same commit removes
 * them from where they were.
 */
public record LoadDataCommand(
    LoadData statement,
    Names names,
    Warehouse warehouse,
    PathPolicy paths,
    Tables files,
    RowCache cache,
    Settings settings,
    Execution execution)
    implements RowWrite {
  @Override
  public long write() {
    TableDefinition table = names.table(statement.name(), "LOAD DATA");
    List<String> key = PartitionSpec.of(table, statement.partition(), settings).fullKey();
    Table target = files.of(table);
    target.require(Capability.LOAD_DATA);
    requirePlainColumns(table);
    TableCommit write = target.beginWrite(Verb.INSERT);
    Location path = paths.resolve(statement.path());
    files.requireNoWritesAt(files.listing().fixedPart(path));
    List<DataFile> sources = sources(files.listing(), path);
    List<@Nullable Object> values =
        PartitionValues.of(table, settings).parse(key, table.location());
    try (StatementWrite loading = files.begin()) {
      WorkFolder folder = loading.stage(table);
      List<AddedFile> copies = new ArrayList<>();
      for (DataFile source : sources) {
        execution.checkRunning();
        copies.add(new AddedFile(folder.dataFile(folder.copy(source)), values, -1));
      }
      loading.finish(
          List.of(
              write.with(
                  new FileChanges(
                      copies,
                      List.of(),
                      statement.local() ? List.of() : sources,
                      statement.overwrite() ? FileChanges.Mode.OVERWRITE : FileChanges.Mode.APPEND,
                      key))));
    }
    if (statement.overwrite() && !statement.local()) {
      warehouse.removeIfEmpty(execution, path);
    }
    cache.invalidate(table.location());
    cache.invalidate(files.listing().fixedPart(path));
    return 0;
  }

  private List<DataFile> sources(FileListing listing, Location path) {
    if (listing.matches(path).isEmpty()) {
      throw Condition.LOAD_DATA_PATH_NOT_EXISTS.error(
          "There is nothing to load at " + Quoting.name(statement.path()) + ". Check the path.");
    }
    if (!statement.local()) {
      listing.matches(path).stream()
          .filter(Entry::isFolder)
          .forEach(folder -> PersonalFolders.requireNone(listing.real(folder.location()), listing));
    }
    List<Entry> entries = listing.contents(path);
    for (Entry entry : entries) {
      if (!entry.isFile()) {
        throw Condition.INVALID_OPERATION.error(
            "LOAD DATA takes only files, and "
                + entry.location().quoted()
                + " is not one. Choose the files with a pattern such as `*.txt`.");
      }
    }
    return entries.stream().map(listing::dataFile).distinct().toList();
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
              + ", which has NOT NULL, generated, identity, renamed, moved or dropped columns. Use"
              + " INSERT with a query on the path.");
    }
  }
}
