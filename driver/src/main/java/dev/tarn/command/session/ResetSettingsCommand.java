package dev.tarn.command.session;

import dev.tarn.command.LocalChange;
import dev.tarn.command.state.ConnectionState;
import dev.tarn.parser.statement.ResetSettings;

/** Puts one setting, or all, back as the connection opened with it. */
public record ResetSettingsCommand(ResetSettings statement, ConnectionState state)
    implements LocalChange {
  @Override
  public void apply() {
    if (statement.key() == null) {
      state.resetAll();
    } else {
      state.reset(ShowSettingsCommand.withoutHivePrefix(statement.key()));
    }
  }
}
