package dev.tarn.command.session;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructType;
import dev.tarn.command.Report;
import dev.tarn.command.state.ConnectionState;
import dev.tarn.command.state.Variables;
import dev.tarn.parser.statement.SetSetting;
import dev.tarn.setting.Secrets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a setting a value, and shows it. */
public record SetSettingCommand(SetSetting statement, ConnectionState state, Variables variables)
    implements Report {
  @Override
  public StructType header() {
    return ShowSettingsCommand.HEADER;
  }

  @Override
  public List<List<@Nullable Object>> rows() {
    String key = statement.key();
    if (variables.find(List.of(key.split("\\.", -1))).isPresent()) {
      throw Condition.UNSUPPORTED_FEATURE.error(
          Quoting.name(key) + " is a variable, and SET is for settings. Use SET VARIABLE.");
    }
    String name = ShowSettingsCommand.withoutHivePrefix(key);
    if (key.startsWith("hivevar:")) {
      state.setVariable(name, statement.value());
    } else {
      state.set(name, statement.value());
    }
    return List.of(Report.row(key, Secrets.hide(key, statement.value())));
  }
}
