package dev.tarn.format.parquet;

import dev.tarn.format.Options;
import dev.tarn.format.binary.Codecs;
import dev.tarn.format.binary.FileCalendar;
import dev.tarn.format.binary.FileCalendar.Mode;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import java.util.Map;

/**
 * The options and settings that govern one Parquet table.
 *
 * @param unstatedDatetimes the calendar of dates and INT64 timestamps in files that state none
 * @param unstatedInt96 the calendar of INT96 timestamps in files that state none
 */
public record ParquetOptions(
    Codec codec, boolean mergeSchema, FileCalendar unstatedDatetimes, FileCalendar unstatedInt96) {
  private static final Map<String, Codec> CODECS =
      Map.of(
          "none",
          Codec.UNCOMPRESSED,
          "uncompressed",
          Codec.UNCOMPRESSED,
          "snappy",
          Codec.SNAPPY,
          "gzip",
          Codec.GZIP,
          "zstd",
          Codec.ZSTD,
          "lz4",
          Codec.LZ4_RAW,
          "lz4_raw",
          Codec.LZ4_RAW);

  /** The codecs that both the engine writes and Spark reads. */
  public enum Codec {
    UNCOMPRESSED(""),
    SNAPPY(".snappy"),
    GZIP(".gz"),
    ZSTD(".zstd"),
    LZ4_RAW(".lz4raw");

    private final String extension;

    Codec(String extension) {
      this.extension = extension;
    }

    String extension() {
      return extension;
    }
  }

  static ParquetOptions read(Options options, Settings settings) {
    return new ParquetOptions(
        Codecs.choose(
            "parquet",
            options.text("compression", "parquet.compression"),
            settings.get(Setting.PARQUET_CODEC),
            CODECS),
        options.flag("mergeSchema", settings.isOn(Setting.PARQUET_MERGE_SCHEMA)),
        new FileCalendar(
            options.choice("datetimeRebaseMode", Mode.of(Setting.PARQUET_REBASE_IN_READ, settings)),
            settings.zone()),
        new FileCalendar(
            options.choice(
                "int96RebaseMode", Mode.of(Setting.PARQUET_INT96_REBASE_IN_READ, settings)),
            settings.zone()));
  }
}
