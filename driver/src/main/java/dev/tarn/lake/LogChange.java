package dev.tarn.lake;

import dev.tarn.format.parquet.FooterFigures;
import dev.tarn.setting.Settings;
import dev.tarn.store.DataFile;
import dev.tarn.store.Location;
import dev.tarn.table.Verb;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one entry does to the newest version of a log.
 *
 * @param newest null if there is no log yet
 * @param removed files that the newest version has
 * @param isBlind whether the change depends on none of the table's rows
 */
public record LogChange(
    @Nullable LogVersion newest,
    Verb verb,
    List<NewFile> added,
    List<DataFile> removed,
    boolean isBlind,
    Settings settings) {
  /**
   * A data file at its place in the table.
   *
   * @param figures by the names of the columns that have them
   */
  public record NewFile(
      Location location,
      long size,
      long rows,
      LogPartition partition,
      Map<String, FooterFigures.Column> figures) {}

  public long version() {
    return (newest == null ? LogVersion.NONE : newest.version()) + 1;
  }
}
