package dev.tarn.table;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One commit in the log of a lake table.
 *
 * @param readVersion the version that it built on
 * @param others further facts, by their columns in DESCRIBE HISTORY
 */
public record HistoryEntry(
    long version,
    long millis,
    @Nullable String operation,
    Map<String, @Nullable String> parameters,
    Map<String, @Nullable String> metrics,
    @Nullable Long readVersion,
    Map<String, Object> others) {}
