package dev.tarn.command.session;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructType;
import dev.tarn.command.CommandContext;
import dev.tarn.command.Report;
import dev.tarn.parser.statement.SetSetting;
import dev.tarn.setting.Secrets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a setting a value, and shows it. */
public record SetSettingCommand(SetSetting statement) implements Report {
  @Override
  public StructType header() {
    return ShowSettingsCommand.HEADER;
  }

  @Override
  public List<List<@Nullable Object>> rows(CommandContext context) {
    String key = statement.key();
    if (context.state().variables().find(List.of(key.split("\\.", -1))).isPresent()) {
      throw Condition.UNSUPPORTED_FEATURE.error(
          Quoting.name(key) + " is a variable, and SET is for settings. Use SET VARIABLE.");
    }
    String name = ShowSettingsCommand.withoutHivePrefix(key);
    if (key.startsWith("hivevar:")) {
      context.state().setVariable(name, statement.value());
    } else {
      context.state().set(name, statement.value());
    }
    return List.of(Report.row(key, Secrets.hide(key, statement.value())));
  }
}
