package dev.tarn.command.session;

import dev.tarn.api.StructType;
import dev.tarn.command.Report;
import dev.tarn.parser.statement.ShowSettings;
import dev.tarn.setting.Secrets;
import dev.tarn.setting.Settings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows the value of one key, or all the keys that were given one. */
public record ShowSettingsCommand(ShowSettings statement, Settings settings) implements Report {
  static final StructType HEADER = Report.strings("key", "value");

  @Override
  public StructType header() {
    return HEADER;
  }

  @Override
  public List<List<@Nullable Object>> rows() {
    String key = statement.key();
    if (key == null) {
      return Report.pairs(Secrets.hide(settings.values()));
    }
    return List.of(
        Report.row(
            key,
            settings
                .find(withoutHivePrefix(key))
                .map(value -> Secrets.hide(key, value))
                .orElse("<undefined>")));
  }

  /** Hive keeps its variables apart from its settings. Here they are one. */
  static String withoutHivePrefix(String key) {
    return key.replaceFirst("^hive(var|conf):", "");
  }
}
