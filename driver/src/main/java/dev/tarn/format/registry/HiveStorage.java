package dev.tarn.format.registry;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import java.util.Locale;

/** The three Java classes by which Hive names a table's format. Tarn loads none of them. */
public record HiveStorage(String serde, String inputFormat, String outputFormat) {
  private static final String IO = "org.apache.hadoop.hive.ql.io.";
  private static final String SERDE = "org.apache.hadoop.hive.serde2.";

  public static final HiveStorage TEXTFILE =
      new HiveStorage(
          SERDE + "lazy.LazySimpleSerDe",
          "org.apache.hadoop.mapred.TextInputFormat",
          IO + "HiveIgnoreKeyTextOutputFormat");
  public static final HiveStorage OPEN_CSV = TEXTFILE.withSerde(SERDE + "OpenCSVSerde");
  public static final HiveStorage PARQUET =
      new HiveStorage(
          IO + "parquet.serde.ParquetHiveSerDe",
          IO + "parquet.MapredParquetInputFormat",
          IO + "parquet.MapredParquetOutputFormat");
  public static final HiveStorage ORC =
      new HiveStorage(IO + "orc.OrcSerde", IO + "orc.OrcInputFormat", IO + "orc.OrcOutputFormat");
  public static final HiveStorage AVRO =
      new HiveStorage(
          SERDE + "avro.AvroSerDe",
          IO + "avro.AvroContainerInputFormat",
          IO + "avro.AvroContainerOutputFormat");

  /** Returns the classes that {@code STORED AS name} stands for. */
  public static HiveStorage storedAs(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "textfile" -> TEXTFILE;
      case "parquet", "parquetfile" -> PARQUET;
      case "orc", "orcfile" -> ORC;
      case "avro", "avrofile" -> AVRO;
      case "jsonfile" -> TEXTFILE.withSerde(SERDE + "JsonSerDe");
      default ->
          throw Condition.NOT_SUPPORTED.error(
              "Tarn has no Hive file format "
                  + Quoting.name(name)
                  + ". Use TEXTFILE, PARQUET, ORC or AVRO.");
    };
  }

  public HiveStorage withSerde(String newSerde) {
    return new HiveStorage(newSerde, inputFormat, outputFormat);
  }
}
