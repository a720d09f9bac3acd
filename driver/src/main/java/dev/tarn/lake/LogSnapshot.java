package dev.tarn.lake;

import dev.tarn.api.StructType;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.format.FileEncoding;
import dev.tarn.format.FormatContext;
import dev.tarn.format.ScanFile;
import dev.tarn.storage.listing.PathPolicy;
import dev.tarn.storage.partition.PartitionFilter;
import dev.tarn.store.Location;
import dev.tarn.table.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The files of one version. A scan has the columns that the log gives values after the others. */
final class LogSnapshot implements Snapshot {
  private final Location location;
  private final LogVersion version;
  private final PathPolicy paths;
  private final FormatContext context;
  private final List<ColumnDefinition> inFiles;
  private final StructType schema;
  private final Map<List<Object>, FileEncoding> encodings = new ConcurrentHashMap<>();

  LogSnapshot(Location location, LogVersion version, PathPolicy paths, FormatContext context) {
    this.location = location;
    this.version = version;
    this.paths = paths;
    this.context = context;
    List<String> inLog = version.partitionColumns();
    inFiles =
        version.shape().columns().stream()
            .filter(column -> !inLog.contains(column.name()))
            .toList();
    schema =
        new StructType(
            Stream.concat(inFiles.stream(), inLog.stream().map(version.shape()::column))
                .map(ColumnDefinition::field)
                .toList());
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public int partitionColumnCount() {
    return schema.fields().size() - inFiles.size();
  }

  @Override
  public List<Integer> columnOrder() {
    return version.shape().names().stream().map(schema.names()::indexOf).toList();
  }

  @Override
  public boolean hasFigures() {
    return true;
  }

  @Override
  public Location location() {
    return location;
  }

  @Override
  public Stream<ScanFile> files(PartitionFilter filter) {
    return version
        .files(context.settings())
        .passing(filter)
        .map(
            file -> {
              paths.checkLogged(location, file.file().location());
              return scanFile(file);
            });
  }

  ScanFile scanFile(LoggedFile file) {
    FileEncoding encoding =
        encodings.computeIfAbsent(
            List.of(file.format(), file.constants()),
            unused ->
                version.encoding(file.format(), inFiles, context).withAbsent(file.constants()));
    return new ScanFile(file.file(), encoding, file.partitionValues(), file.deleted(), file);
  }
}
