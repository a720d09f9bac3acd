package dev.tarn.lake;

import dev.tarn.format.DeletedRows;
import dev.tarn.storage.partition.FileFigures;
import dev.tarn.store.DataFile;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A data file as a log has it. */
public interface LoggedFile extends FileFigures {
  DataFile file();

  /** Returns the values of {@link LogVersion#partitionColumns}. */
  List<@Nullable Object> partitionValues();

  @Override
  LogPartition partition();

  @Nullable DeletedRows deleted();

  default String format() {
    return "parquet";
  }

  /** Returns the values of further columns that the file may lack, by name. */
  default Map<String, Object> constants() {
    return Map.of();
  }
}
