package dev.tarn.format.avro;

import dev.tarn.format.Options;
import dev.tarn.format.binary.Codecs;
import dev.tarn.format.binary.FileCalendar;
import dev.tarn.format.binary.FileCalendar.Mode;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * The options and settings that govern one Avro table.
 *
 * @param codec Avro's name for the codec
 * @param declared the record schema that the table was given, if any
 * @param recordName the full name of the record in new files, unless a schema is declared
 * @param unstated the calendar of files that state none
 * @param written the calendar of new files
 */
record AvroOptions(
    boolean hive,
    String codec,
    Optional<Schema> declared,
    String recordName,
    FileCalendar unstated,
    FileCalendar written,
    Settings settings) {
  private static final String DEFAULT_RECORD_NAME = "topLevelRecord";
  private static final String NO_CODEC = "null";
  private static final Map<String, String> CODECS =
      Map.of(
          "none",
          NO_CODEC,
          "null",
          NO_CODEC,
          "uncompressed",
          NO_CODEC,
          "deflate",
          "deflate",
          "snappy",
          "snappy",
          "bzip2",
          "bzip2",
          "xz",
          "xz",
          "zstandard",
          "zstandard");

  static AvroOptions read(boolean hive, Options options, Settings settings) {
    String codec =
        Codecs.choose(
            "avro",
            options.text("compression", "avro.output.codec"),
            settings.get(Setting.AVRO_CODEC),
            CODECS);
    Optional<Schema> declared =
        options.text(hive ? "avro.schema.literal" : "avroSchema").map(AvroSchemas::parse);
    if (hive) {
      FileCalendar calendar = FileCalendar.ofJavaUtil();
      return new AvroOptions(
          true, codec, declared, DEFAULT_RECORD_NAME, calendar, calendar, settings);
    }
    if (!options.flag("ignoreExtension", true)) {
      throw options.invalid("ignoreExtension", "true (pathGlobFilter chooses files by name)");
    }
    String name =
        options
            .parsed("recordName", "an Avro name", AvroOptions::checkedName)
            .orElse(DEFAULT_RECORD_NAME);
    String namespace =
        options
            .parsed("recordNamespace", "Avro names joined by dots", AvroOptions::checkedName)
            .map(text -> text + ".")
            .orElse("");
    return new AvroOptions(
        false,
        codec,
        declared,
        namespace + name,
        new FileCalendar(
            options.choice("datetimeRebaseMode", Mode.of(Setting.AVRO_REBASE_IN_READ, settings)),
            settings.zone()),
        new FileCalendar(Mode.of(Setting.AVRO_REBASE_IN_WRITE, settings), settings.zone()),
        settings);
  }

  String extension() {
    return codec.equals(NO_CODEC) ? ".avro" : "." + codec + ".avro";
  }

  private static String checkedName(String name) {
    if (Stream.of(name.split("\\.", -1)).allMatch(FileSchema::isName)) {
      return name;
    }
    throw new IllegalArgumentException(name);
  }
}
