package dev.tarn.lake;

import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.LogState;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.format.FileEncoding;
import dev.tarn.format.FormatContext;
import dev.tarn.setting.Settings;
import dev.tarn.storage.commit.AddedFile;
import dev.tarn.storage.commit.LogEntry;
import dev.tarn.store.Location;
import dev.tarn.store.WorkFolder;
import dev.tarn.table.Placement;
import dev.tarn.table.Verb;
import java.util.List;

/**
 * A table at one version of its log, or a draft that gives that version other rules. The rules are
 * all but the files: columns, partitioning, properties and protocol.
 */
public interface LogVersion extends LogState {
  /** The version of a draft for a table that has no log yet. */
  long NONE = -1;

  Shape shape();

  boolean isDraft();

  /**
   * Returns a draft with a definition's columns and properties, or refuses them. The same
   * definition gives the same draft.
   */
  LogVersion altered(TableDefinition table, Settings settings);

  /** Returns whether a later version still has the rules from which this one started. */
  boolean startsFromRulesOf(LogVersion later);

  void requireWritable(Verb verb);

  /** Returns the columns whose values the log has for every file. */
  List<String> partitionColumns();

  FileIndex<?> files(Settings settings);

  /** Returns how some columns are read from files of a format. */
  FileEncoding encoding(String format, List<ColumnDefinition> columns, FormatContext context);

  FileEncoding encodingOfNewFiles(List<ColumnDefinition> columns, FormatContext context);

  Placement placement();

  /** Returns the partition that the log will record for a new file. */
  LogPartition partitionOf(AddedFile file);

  Location folderOf(LogPartition partition);

  /** Stages the entry that makes a change, and gives the table this version's rules. */
  LogEntry entry(LogChange change, WorkFolder staging);
}
