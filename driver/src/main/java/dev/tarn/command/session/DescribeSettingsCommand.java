package dev.tarn.command.session;

import dev.tarn.api.StructType;
import dev.tarn.command.CommandContext;
import dev.tarn.command.Report;
import dev.tarn.setting.Secrets;
import dev.tarn.setting.Setting;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the settings that Tarn acts on, with their values and meanings. */
public record DescribeSettingsCommand() implements Report {
  @Override
  public StructType header() {
    return Report.strings("key", "value", "meaning", "Since version");
  }

  @Override
  public List<List<@Nullable Object>> rows(CommandContext context) {
    return Stream.of(Setting.values())
        .sorted(Comparator.comparing(Setting::key))
        .map(
            setting ->
                Report.row(
                    setting.key(),
                    Secrets.hide(setting.key(), context.settings().get(setting)),
                    setting.description(),
                    ""))
        .toList();
  }
}
