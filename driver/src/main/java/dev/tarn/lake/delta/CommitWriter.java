package dev.tarn.lake.delta;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.net.UrlEscapers;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.lake.LogChange;
import dev.tarn.table.Verb;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.actions.Protocol;
import io.delta.kernel.internal.rowtracking.RowTrackingMetadataDomain;
import io.delta.kernel.internal.util.VectorUtils;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Writes the actions of one commit. Kernel's own transactions remove no files, and refuse tables
 * with constraints.
 */
final class CommitWriter {
  private final DeltaVersion table;
  private final DeltaRules rules;
  private final LogChange change;
  private final @Nullable DeltaSnapshot previous;
  private final long millis;
  private final StringBuilder lines = new StringBuilder();

  CommitWriter(DeltaVersion table, LogChange change) {
    this.table = table;
    this.change = change;
    rules = table.rules();
    previous = change.newest() instanceof DeltaVersion newest ? newest.committed() : null;
    long now = System.currentTimeMillis();
    millis =
        previous != null && rules.isOn(DeltaProperties.COMMIT_TIMES)
            ? Math.max(now, previous.replay().getTimestamp(table.log().engine()) + 1)
            : now;
  }

  String write() {
    add("commitInfo", commitInfo());
    if (previous == null || !previous.rules().protocol().equals(rules.protocol())) {
      add("protocol", protocol(rules.protocol()));
    }
    if (table.isDraft()) {
      add("metaData", metadata(rules.metadata()));
    }
    change
        .removed()
        .forEach(
            file ->
                add(
                    "remove",
                    removal(
                        requireNonNull(previous)
                            .files(change.settings())
                            .find(file)
                            .orElseThrow()
                            .action())));
    addFiles();
    return lines.toString();
  }

  private void add(String kind, JsonNode action) {
    lines.append(DeltaJson.object().<JsonNode>set(kind, action)).append('\n');
  }

  private ObjectNode commitInfo() {
    ObjectNode info = DeltaJson.object();
    if (rules.isOn(DeltaProperties.COMMIT_TIMES)) {
      info.put("inCommitTimestamp", millis);
    }
    info.put("timestamp", millis).put("operation", operation());
    ObjectNode parameters = info.putObject("operationParameters");
    if (change.verb() == Verb.INSERT || change.verb() == Verb.OVERWRITE) {
      parameters.put("mode", change.verb() == Verb.INSERT ? "Append" : "Overwrite");
    }
    if (previous != null) {
      info.put("readVersion", change.version() - 1);
    }
    info.put("isolationLevel", changesData() ? "Serializable" : "SnapshotIsolation")
        .put("isBlindAppend", change.isBlind());
    info.putObject("operationMetrics")
        .put("numFiles", String.valueOf(change.added().size()))
        .put("numRemovedFiles", String.valueOf(change.removed().size()))
        .put(
            "numOutputRows",
            String.valueOf(change.added().stream().mapToLong(LogChange.NewFile::rows).sum()))
        .put(
            "numOutputBytes",
            String.valueOf(change.added().stream().mapToLong(LogChange.NewFile::size).sum()));
    return info.put("engineInfo", "Tarn").put("txnId", UUID.randomUUID().toString());
  }

  private String operation() {
    return switch (change.verb()) {
      case CREATE ->
          (previous == null ? "CREATE TABLE" : "CREATE OR REPLACE TABLE")
              + (change.added().isEmpty() ? "" : " AS SELECT");
      case ALTER -> alteration(requireNonNull(previous).rules());
      case INSERT, OVERWRITE -> "WRITE";
      case DELETE_FILES -> "DELETE";
      case DELETE, UPDATE, MERGE, OPTIMIZE -> change.verb().name();
    };
  }

  private String alteration(DeltaRules before) {
    int growth = rules.schema().ids().size() - before.schema().ids().size();
    if (growth != 0) {
      return growth > 0 ? "ADD COLUMNS" : "DROP COLUMNS";
    } else if (rules.shape().columns().equals(before.shape().columns())) {
      return rules.shape().properties().size() < before.shape().properties().size()
          ? "UNSET TBLPROPERTIES"
          : "SET TBLPROPERTIES";
    }
    return rules.shape().names().containsAll(before.shape().names())
        ? "CHANGE COLUMN"
        : "RENAME COLUMN";
  }

  private static ObjectNode protocol(Protocol protocol) {
    ObjectNode json =
        DeltaJson.object()
            .put("minReaderVersion", protocol.getMinReaderVersion())
            .put("minWriterVersion", protocol.getMinWriterVersion());
    if (protocol.supportsReaderFeatures()) {
      json.set("readerFeatures", DeltaJson.of(new TreeSet<>(protocol.getReaderFeatures())));
    }
    if (protocol.supportsWriterFeatures()) {
      json.set("writerFeatures", DeltaJson.of(new TreeSet<>(protocol.getWriterFeatures())));
    }
    return json;
  }

  private ObjectNode metadata(Metadata metadata) {
    ObjectNode json = DeltaJson.object().put("id", metadata.getId());
    metadata.getName().ifPresent(name -> json.put("name", name));
    metadata.getDescription().ifPresent(description -> json.put("description", description));
    json.putObject("format").put("provider", "parquet").putObject("options");
    json.put("schemaString", metadata.getSchemaString())
        .set("partitionColumns", DeltaJson.of(table.partitionColumns()));
    Map<String, String> configuration = new TreeMap<>(metadata.getConfiguration());
    if (previous != null
        && rules.isOn(DeltaProperties.COMMIT_TIMES)
        && !previous.rules().isOn(DeltaProperties.COMMIT_TIMES)) {
      configuration.put(
          "delta.inCommitTimestampEnablementVersion", String.valueOf(change.version()));
      configuration.put("delta.inCommitTimestampEnablementTimestamp", String.valueOf(millis));
    }
    json.set("configuration", DeltaJson.of(configuration));
    metadata.getCreatedTime().ifPresent(time -> json.put("createdTime", time));
    return json;
  }

  private ObjectNode removal(AddFile file) {
    ObjectNode json =
        DeltaJson.object()
            .put("path", file.getPath())
            .put("deletionTimestamp", millis)
            .put("dataChange", changesData())
            .put("extendedFileMetadata", true)
            .put("size", file.getSize());
    json.set("partitionValues", DeltaJson.of(VectorUtils.toJavaMap(file.getPartitionValues())));
    file.getDeletionVector()
        .ifPresent(
            vector -> {
              ObjectNode described =
                  json.putObject("deletionVector")
                      .put("storageType", vector.getStorageType())
                      .put("pathOrInlineDv", vector.getPathOrInlineDv())
                      .put("sizeInBytes", vector.getSizeInBytes())
                      .put("cardinality", vector.getCardinality());
              vector.getOffset().ifPresent(offset -> described.put("offset", offset));
            });
    file.getBaseRowId().ifPresent(id -> json.put("baseRowId", id));
    file.getDefaultRowCommitVersion()
        .ifPresent(version -> json.put("defaultRowCommitVersion", version));
    return json;
  }

  private void addFiles() {
    boolean numbersRows = rules.has(DeltaFeatures.ROW_TRACKING) && !change.added().isEmpty();
    long lastRowId =
        numbersRows && previous != null
            ? RowTrackingMetadataDomain.fromSnapshot(previous.replay())
                .map(RowTrackingMetadataDomain::getRowIdHighWaterMark)
                .orElse(-1L)
            : -1;
    for (LogChange.NewFile file : change.added()) {
      ObjectNode json = addition(file);
      if (numbersRows) {
        json.put("baseRowId", lastRowId + 1).put("defaultRowCommitVersion", change.version());
        lastRowId += file.rows();
      }
      add("add", json);
    }
    if (numbersRows) {
      add(
          "domainMetadata",
          DeltaJson.object()
              .put("domain", RowTrackingMetadataDomain.DOMAIN_NAME)
              .put(
                  "configuration",
                  DeltaJson.object().put("rowIdHighWaterMark", lastRowId).toString())
              .put("removed", false));
    }
  }

  private ObjectNode addition(LogChange.NewFile file) {
    String path =
        Splitter.on('/')
            .splitToStream(table.log().location().relativize(file.location()))
            .map(name -> UrlEscapers.urlPathSegmentEscaper().escape(name).replace(":", "%3A"))
            .collect(joining("/"));
    ObjectNode json = DeltaJson.object().put("path", path);
    ObjectNode values = json.putObject("partitionValues");
    for (int i = 0; i < rules.partitionColumns().size(); i++) {
      ColumnDefinition column = rules.partitionColumns().get(i);
      values.put(
          column.storedName(), PartitionText.print(file.partition().values().get(i), column));
    }
    return json.put("size", file.size())
        .put("modificationTime", millis)
        .put("dataChange", changesData())
        .put("stats", DeltaStatistics.of(file, rules));
  }

  private boolean changesData() {
    return change.verb() != Verb.OPTIMIZE;
  }
}
