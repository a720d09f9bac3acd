package dev.tarn.command.session;

import dev.tarn.command.CommandContext;
import dev.tarn.command.LocalChange;
import dev.tarn.parser.statement.ResetSettings;

/** Puts one setting, or all, back as the connection opened with it. */
public record ResetSettingsCommand(ResetSettings statement) implements LocalChange {
  @Override
  public void apply(CommandContext context) {
    if (statement.key() == null) {
      context.state().resetAll();
    } else {
      context.state().reset(ShowSettingsCommand.withoutHivePrefix(statement.key()));
    }
  }
}
