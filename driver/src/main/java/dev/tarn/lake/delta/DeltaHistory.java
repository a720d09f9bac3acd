package dev.tarn.lake.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.store.Entry;
import dev.tarn.table.HistoryEntry;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What a commit says of itself. Writers may put anything there, or nothing. */
final class DeltaHistory {
  private static final List<String> TEXTS =
      List.of("userId", "userName", "clusterId", "isolationLevel", "userMetadata", "engineInfo");

  private DeltaHistory() {}

  static HistoryEntry entry(long version, Entry commit, ActionFiles actions) {
    ObjectNode info = DeltaJson.object();
    actions.forEachAction(
        commit.location(), action -> action.path("commitInfo").forEachEntry(info::set));
    Map<String, Object> others = new HashMap<>();
    TEXTS.stream()
        .filter(info::hasNonNull)
        .forEach(key -> others.put(key, info.path(key).asText()));
    if (info.hasNonNull("isBlindAppend")) {
      others.put("isBlindAppend", info.path("isBlindAppend").asBoolean());
    }
    Map.of(
            "job",
            List.of("jobId", "jobName", "jobRunId", "runId", "jobOwnerId", "triggerType"),
            "notebook",
            List.of("notebookId"))
        .forEach(
            (key, fields) -> {
              if (info.hasNonNull(key)) {
                others.put(
                    key,
                    fields.stream()
                        .<@Nullable String>map(field -> text(info.path(key).path(field)))
                        .toList());
              }
            });
    return new HistoryEntry(
        version,
        info.path("inCommitTimestamp")
            .asLong(TimeUnit.NANOSECONDS.toMillis(commit.modifiedNanos())),
        text(info.path("operation")),
        texts(info.path("operationParameters")),
        texts(info.path("operationMetrics")),
        info.hasNonNull("readVersion") ? (Long) info.path("readVersion").asLong() : null,
        others);
  }

  private static Map<String, @Nullable String> texts(JsonNode json) {
    Map<String, @Nullable String> texts = new LinkedHashMap<>();
    json.forEachEntry((key, value) -> texts.put(key, text(value)));
    return texts;
  }

  private static @Nullable String text(JsonNode json) {
    return json.isMissingNode() || json.isNull()
        ? null
        : json.isValueNode() ? json.asText() : json.toString();
  }
}
