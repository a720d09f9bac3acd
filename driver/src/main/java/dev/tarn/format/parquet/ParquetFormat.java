package dev.tarn.format.parquet;

import dev.tarn.api.Condition;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructType;
import dev.tarn.format.Format;
import dev.tarn.format.FormatContext;
import dev.tarn.format.FormatErrors;
import dev.tarn.storage.DataFile;
import java.util.List;
import java.util.Optional;

/** Parquet files, of a data source table or of a Hive table. */
public record ParquetFormat(boolean hive) implements Format {
  @Override
  public String name() {
    return "parquet";
  }

  @Override
  public void checkOptions(FormatContext context) {}

  @Override
  public void checkSchema(StructType schema, FormatContext context) {
    FormatErrors.refuseTypes(
        name(), schema, type -> type == SimpleType.INTERVAL || type.equals(StructType.of()));
  }

  @Override
  public Optional<StructType> inferSchema(List<DataFile> files, FormatContext context) {
    throw Condition.NOT_SUPPORTED.error("Tarn cannot infer a Parquet schema yet.");
  }

  @Override
  public String extension(FormatContext context) {
    return ".snappy.parquet";
  }
}
