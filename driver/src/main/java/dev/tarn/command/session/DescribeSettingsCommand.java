package dev.tarn.command.session;

import dev.tarn.api.StructType;
import dev.tarn.command.Report;
import dev.tarn.setting.Secrets;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the settings that Tarn acts on, with their values and meanings. */
public record DescribeSettingsCommand(Settings settings) implements Report {
  @Override
  public StructType header() {
    return Report.strings("key", "value", "meaning", "Since version");
  }

  @Override
  public List<List<@Nullable Object>> rows() {
    return Stream.of(Setting.values())
        .sorted(Comparator.comparing(Setting::key))
        .map(
            setting ->
                Report.row(
                    setting.key(),
                    Secrets.hide(setting.key(), settings.get(setting)),
                    setting.description(),
                    ""))
        .toList();
  }
}
