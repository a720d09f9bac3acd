package dev.tarn.lake.iceberg;

import java.util.Map;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.LocationProvider;

/** Lets Iceberg work on a table's metadata in memory. Tarn then commits the result as a file. */
final class MetadataHolder implements TableOperations {
  private final IcebergLog log;
  private final RebasedFiles files;
  private TableMetadata metadata;

  MetadataHolder(IcebergLog log, TableMetadata metadata) {
    this.log = log;
    this.metadata = metadata;
    files = log.files(metadata);
  }

  Table table() {
    return new BaseTable(this, log.location().toString(), report -> {});
  }

  @Override
  public TableMetadata current() {
    return metadata;
  }

  @Override
  public TableMetadata refresh() {
    return metadata;
  }

  @Override
  public void commit(TableMetadata base, TableMetadata next) {
    metadata = next;
  }

  @Override
  public RebasedFiles io() {
    return files;
  }

  @Override
  public String metadataFileLocation(String name) {
    return files.pathOf(log.folder().child(name));
  }

  @Override
  public LocationProvider locationProvider() {
    return LocationProviders.locationsFor(metadata.location(), Map.of());
  }
}
