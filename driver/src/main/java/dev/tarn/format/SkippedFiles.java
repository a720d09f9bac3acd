package dev.tarn.format;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.setting.Setting;
import dev.tarn.spi.Execution;
import dev.tarn.store.DataFile;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;

/** The user's leave to pass over files that are damaged or gone. */
public final class SkippedFiles {
  private final boolean corrupt;
  private final boolean missing;
  private final Execution execution;

  public SkippedFiles(FormatContext context) {
    Options options = new Options("file", context);
    boolean maySkip = context.rewriting() == null;
    corrupt =
        maySkip
            && options.flag(
                "ignoreCorruptFiles", context.settings().isOn(Setting.IGNORE_CORRUPT_FILES));
    missing =
        maySkip
            && options.flag(
                "ignoreMissingFiles", context.settings().isOn(Setting.IGNORE_MISSING_FILES));
    execution = context.execution();
  }

  public boolean isOff() {
    return !corrupt && !missing;
  }

  public boolean skipsCorrupt() {
    return corrupt;
  }

  /** Returns what was read, or warns and returns nothing if the failure is one to pass over. */
  public <T> Optional<T> read(DataFile file, Supplier<T> reading) {
    try {
      return Optional.of(reading.get());
    } catch (TarnException e) {
      if (!(corrupt && FormatErrors.isDamage(e))
          && !(missing
              && (file.isLogged() || e.condition() == Condition.CONCURRENT_CHANGE)
              && isGone(file))) {
        throw e;
      }
      execution.warn(
          e.condition(), "Rows of " + file.location().quoted() + " were skipped. " + e.detail());
      return Optional.empty();
    }
  }

  private static boolean isGone(DataFile file) {
    try {
      return file.store().find(file.location()).isEmpty();
    } catch (IOException unknown) {
      return false;
    }
  }
}
