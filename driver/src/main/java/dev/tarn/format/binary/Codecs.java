package dev.tarn.format.binary;

import dev.tarn.format.FormatErrors;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Chooses the codec for new files. */
public final class Codecs {
  private Codecs() {}

  /** Returns what {@code known} has for the codec that the options name, or else the setting. */
  public static <T> T choose(
      String format, Optional<String> option, String setting, Map<String, T> known) {
    String name = option.orElse(setting);
    T codec = known.get(name.toLowerCase(Locale.ROOT));
    if (codec == null) {
      throw FormatErrors.unknownCodec(format, name, known.keySet());
    }
    return codec;
  }
}
