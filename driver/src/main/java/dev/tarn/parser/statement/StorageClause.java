package dev.tarn.parser.statement;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a statement says of the place and the format of files.
 *
 * @param provider the name after USING
 * @param options the OPTIONS, among which may be a path, and the serde's properties
 * @param hive present if there is a ROW FORMAT or a STORED AS
 */
public record StorageClause(
    @Nullable String provider,
    Map<String, String> options,
    @Nullable String location,
    @Nullable Hive hive) {
  /** Hive's names for a format: STORED AS gives a short name or two classes, ROW FORMAT a third. */
  public record Hive(
      @Nullable String storedAs,
      @Nullable String inputFormat,
      @Nullable String outputFormat,
      @Nullable String serde) {}

  public boolean namesFormat() {
    return provider != null || hive != null;
  }
}
