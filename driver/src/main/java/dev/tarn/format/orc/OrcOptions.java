package dev.tarn.format.orc;

import dev.tarn.format.Options;
import dev.tarn.format.binary.Codecs;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The options and settings that govern one ORC table.
 *
 * @param codec ORC's name for the codec
 * @param tuning values for the ORC writer's own configuration keys
 */
record OrcOptions(String codec, boolean mergeSchema, Map<String, String> tuning) {
  private static final Map<String, String> CODECS =
      Map.of(
          "none",
          "NONE",
          "uncompressed",
          "NONE",
          "snappy",
          "SNAPPY",
          "zlib",
          "ZLIB",
          "lzo",
          "LZO",
          "zstd",
          "ZSTD",
          "lz4",
          "LZ4");

  static OrcOptions read(Options options, Settings settings) {
    Map<String, String> tuning = new HashMap<>();
    for (String key : List.of("orc.bloom.filter.columns", "orc.column.encoding.direct")) {
      options.text(key).ifPresent(value -> tuning.put(key, value));
    }
    for (String key : List.of("orc.stripe.size", "orc.compress.size", "orc.row.index.stride")) {
      options
          .text(key)
          .ifPresent(value -> tuning.put(key, String.valueOf(options.integer(key, 1000, 0))));
    }
    for (String key : List.of("orc.bloom.filter.fpp", "orc.dictionary.key.threshold")) {
      options
          .parsed(key, "a number from 0 to 1", OrcOptions::fraction)
          .ifPresent(value -> tuning.put(key, value));
    }
    return new OrcOptions(
        Codecs.choose(
            "orc",
            options.text("compression", "orc.compress"),
            settings.get(Setting.ORC_CODEC),
            CODECS),
        options.flag("mergeSchema", settings.isOn(Setting.ORC_MERGE_SCHEMA)),
        tuning);
  }

  String extension() {
    return codec.equals("NONE") ? ".orc" : "." + codec.toLowerCase(Locale.ROOT) + ".orc";
  }

  private static String fraction(String text) {
    double value = Double.parseDouble(text);
    if (value >= 0 && value <= 1) {
      return String.valueOf(value);
    }
    throw new IllegalArgumentException(text);
  }
}
