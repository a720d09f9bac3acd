package dev.tarn.command.write;

import dev.tarn.catalog.Bucketing;
import dev.tarn.command.Queries;
import dev.tarn.engine.WriteRequest;
import dev.tarn.format.FileEncoding;
import dev.tarn.planner.Plan;
import dev.tarn.storage.commit.AddedFile;
import dev.tarn.store.WorkFolder;
import dev.tarn.table.Table;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs plans into new files of a table. */
public record TableFiles(Table table, Queries queries) {
  /**
   * Writes a plan whose fields are the table's columns.
   *
   * @param options those of this write alone
   */
  public List<AddedFile> write(Plan plan, WorkFolder folder, Map<String, String> options) {
    FileEncoding own = table.encoding();
    Plan placed =
        table
            .placement()
            .map(
                placement ->
                    queries.resolver().planPlacement(plan, table.definition().schema(), placement))
            .orElse(plan);
    return queries
        .write(placed, new WriteRequest(folder, own.with(own.context().with(options)), bucketing()))
        .stream()
        .map(
            file ->
                new AddedFile(
                    folder.dataFile(file.location()), file.partitionValues(), file.rows()))
        .toList();
  }

  private WriteRequest.@Nullable Bucketing bucketing() {
    Bucketing buckets = table.definition().bucketing();
    List<String> names = table.definition().schema().names();
    return buckets == null
        ? null
        : new WriteRequest.Bucketing(
            buckets.count(),
            buckets.columns().stream().map(names::indexOf).toList(),
            buckets.sortColumns().stream().map(names::indexOf).toList());
  }
}
