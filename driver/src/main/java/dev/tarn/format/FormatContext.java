package dev.tarn.format;

import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All that a format needs besides the files.
 *
 * @param options a table's options or serde properties; keys ignore case
 * @param rewriting present if the files that are read are going to be replaced
 */
public record FormatContext(
    Map<String, String> options,
    Settings settings,
    Execution execution,
    @Nullable RewriteCheck rewriting) {
  public FormatContext(Map<String, String> options, Settings settings, Execution execution) {
    this(options, settings, execution, null);
  }

  public FormatContext {
    Map<String, String> caseless = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    caseless.putAll(options);
    options = Collections.unmodifiableMap(caseless);
  }

  /** Returns this context with some options added or replaced. */
  public FormatContext with(Map<String, String> changes) {
    Map<String, String> merged = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    merged.putAll(options);
    merged.putAll(changes);
    return new FormatContext(merged, settings, execution, rewriting);
  }

  public FormatContext with(RewriteCheck newRewriting) {
    return new FormatContext(options, settings, execution, newRewriting);
  }

  /** Returns the most rows in a new file, or 0 if there is no limit. */
  public long maxRecordsPerFile() {
    return Math.max(
        0,
        new Options("file", this)
            .parsed("maxRecordsPerFile", "a whole number", text -> Long.valueOf(text.strip()))
            .orElseGet(() -> settings.number(Setting.MAX_RECORDS_PER_FILE)));
  }
}
