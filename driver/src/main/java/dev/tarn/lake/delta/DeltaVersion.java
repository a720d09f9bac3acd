package dev.tarn.lake.delta;

import dev.tarn.api.Condition;
import dev.tarn.api.SimpleType;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.PartitionDefinition;
import dev.tarn.catalog.PartitionTransform;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.format.FieldIds;
import dev.tarn.format.FileEncoding;
import dev.tarn.format.FormatContext;
import dev.tarn.format.registry.Formats;
import dev.tarn.lake.FileIndex;
import dev.tarn.lake.IdentifiedField;
import dev.tarn.lake.LakeAccess;
import dev.tarn.lake.LibraryErrors;
import dev.tarn.lake.LogChange;
import dev.tarn.lake.LogFolders;
import dev.tarn.lake.LogPartition;
import dev.tarn.lake.LogVersion;
import dev.tarn.lake.Shape;
import dev.tarn.setting.Settings;
import dev.tarn.storage.commit.AddedFile;
import dev.tarn.storage.commit.LogEntry;
import dev.tarn.storage.partition.PartitionPaths;
import dev.tarn.store.Location;
import dev.tarn.store.WorkFolder;
import dev.tarn.table.FileColumns;
import dev.tarn.table.Placement;
import dev.tarn.table.Verb;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Delta Lake table under some rules.
 *
 * @param committed null for the draft of a new table
 */
record DeltaVersion(DeltaLog log, DeltaRules rules, @Nullable DeltaSnapshot committed)
    implements LogVersion {
  @Override
  public long version() {
    return committed == null ? NONE : committed.replay().getVersion();
  }

  @Override
  public List<PartitionTransform> partitioning() {
    return partitionColumns().stream().map(PartitionTransform::identity).toList();
  }

  @Override
  public Shape shape() {
    return rules.shape();
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // A table that replaces another may have equal rules.
  public boolean isDraft() {
    return committed == null || committed.rules() != rules;
  }

  @Override
  public LogVersion altered(TableDefinition table, Settings settings) {
    requireWritable(Verb.ALTER);
    DeltaRules altered = rules.altered(table);
    for (String clustered : clusteringColumns()) {
      if (altered.shape().columns().stream()
          .noneMatch(column -> column.storedName().equals(clustered))) {
        throw Condition.INVALID_OPERATION.error(
            "A column by which the table is clustered cannot be dropped.");
      }
    }
    return new DeltaVersion(log, altered, committed);
  }

  @Override
  public boolean startsFromRulesOf(LogVersion later) {
    return committed != null && committed.rules().isSameAs(((DeltaVersion) later).rules);
  }

  @Override
  public void requireWritable(Verb verb) {
    DeltaFeatures.requireWritable(rules.protocol(), log.location());
    boolean changesRows = verb.copiesRows() && verb != Verb.OPTIMIZE;
    if (rules.isOn("delta.appendOnly")
        && (verb.removesRows() || (verb == Verb.CREATE && !isDraft()))) {
      throw Condition.INVALID_OPERATION.error(
          "The table at "
              + log.location().quoted()
              + " only takes new rows, since its property 'delta.appendOnly' is 'true'.");
    } else if (rules.isOn("delta.enableChangeDataFeed") && changesRows) {
      throw LibraryErrors.refusal(
          "change single rows of",
          log.location(),
          "keeps a change data feed (changeDataFeed), which Tarn does not write.");
    } else if (rules.isOn("delta.enableRowTracking") && verb.copiesRows()) {
      throw LibraryErrors.refusal(
          "rewrite files of",
          log.location(),
          "tracks its rows (rowTracking), and the copies would get new ids.");
    } else if (rules.schema().hasIdentityColumn()
        && EnumSet.of(Verb.INSERT, Verb.OVERWRITE, Verb.UPDATE, Verb.MERGE).contains(verb)) {
      throw LibraryErrors.refusal(
          "add or update rows of", log.location(), "has an identity column (identityColumns).");
    } else if (verb == Verb.CREATE && !clusteringColumns().isEmpty()) {
      throw LibraryErrors.refusal("replace", log.location(), "is clustered (clustering).");
    } else if (clusteringColumns().stream()
        .anyMatch(
            name ->
                shape().columns().stream()
                    .anyMatch(
                        column -> column.storedName().equals(name) && column.type().isNested()))) {
      throw LibraryErrors.refusal(
          "write", log.location(), "is clustered by a nested field (clustering).");
    }
  }

  @Override
  public List<String> partitionColumns() {
    return rules.partitionColumns().stream().map(ColumnDefinition::name).toList();
  }

  @Override
  public FileIndex<DeltaFile> files(Settings settings) {
    return committed == null ? new FileIndex<>(List.of()) : committed.files(settings);
  }

  @Override
  public FileEncoding encoding(
      String format, List<ColumnDefinition> columns, FormatContext context) {
    return "id".equalsIgnoreCase(shape().properties().get(DeltaProperties.MAPPING))
        ? encodingOfNewFiles(columns, LakeAccess.matchingExactly(context))
        : new FileEncoding(Formats.dataSource(format), context, FileColumns.of(columns));
  }

  @Override
  public FileEncoding encodingOfNewFiles(List<ColumnDefinition> columns, FormatContext context) {
    return new FileEncoding(
        Formats.dataSource("parquet"),
        context,
        FileColumns.of(columns),
        DeltaProperties.isMapped(shape().properties())
            ? new FieldIds(IdentifiedField.fieldIds(columns))
            : null);
  }

  @Override
  public Placement placement() {
    boolean storesKeys = rules.has("materializePartitionColumns");
    return new Placement(
        shape().columns().stream()
            .filter(
                column ->
                    column.type() != SimpleType.VOID
                        && (storesKeys || !rules.partitionColumns().contains(column)))
            .map(ColumnDefinition::name)
            .toList(),
        rules.partitionColumns().stream()
            .map(column -> new Placement.Key(column.name(), column.type().erased(), null))
            .toList(),
        rules.checks());
  }

  /** The log has no way to tell an empty value from NULL. */
  @Override
  public LogPartition partitionOf(AddedFile file) {
    return new LogPartition(
        0,
        file.partitionValues().stream()
            .<@Nullable Object>map(
                value ->
                    "".equals(value) || (value instanceof byte[] bytes && bytes.length == 0)
                        ? null
                        : value)
            .toList());
  }

  @Override
  public Location folderOf(LogPartition partition) {
    Location folder = log.location();
    for (int i = 0; i < partition.values().size(); i++) {
      ColumnDefinition column = rules.partitionColumns().get(i);
      String text = PartitionText.print(partition.values().get(i), column);
      folder =
          LogFolders.child(
              folder,
              PartitionPaths.escape(column.storedName(), folder.isOnWindows())
                  + "="
                  + (text == null
                      ? PartitionDefinition.NULL_VALUE
                      : PartitionPaths.escape(text, folder.isOnWindows())));
    }
    return folder;
  }

  @Override
  public LogEntry entry(LogChange change, WorkFolder staging) {
    Location target = log.commitFile(change.version());
    Location staged = staging.location().child(target.name());
    staging.files().writeText(staged, new CommitWriter(this, change).write());
    return new LogEntry(
        staged,
        target,
        change.version() == 0 ? null : log.commitFile(change.version() - 1),
        List.of());
  }

  /** Returns the stored names of the columns that hold a clustering field. */
  private List<String> clusteringColumns() {
    return committed == null || !rules.has(DeltaFeatures.CLUSTERING)
        ? List.of()
        : log.replaying(
            () ->
                committed.replay().getPhysicalClusteringColumns().stream()
                    .flatMap(List::stream)
                    .map(column -> column.getNames()[0])
                    .toList());
  }
}
