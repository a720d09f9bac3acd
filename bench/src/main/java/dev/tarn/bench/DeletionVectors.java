package dev.tarn.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.OutputFileFactory;
import org.roaringbitmap.RoaringBitmap;

/**
 * Deletes every hundredth row of a table that has one commit. Tarn itself writes no deletion
 * vectors.
 */
final class DeletionVectors {
  private static final int DELTA_MAGIC = 1681511377;

  private DeletionVectors() {}

  static void add(String format, Path table) throws IOException {
    if (format.equals("delta")) {
      addToDelta(table);
    } else {
      addToIceberg(table.resolve("metadata"));
    }
  }

  private static IntStream deletedOf(long rows) {
    return IntStream.iterate(57, row -> row < rows, row -> row + 100);
  }

  private static void addToDelta(Path table) throws IOException {
    ObjectMapper json = new ObjectMapper();
    List<String> actions = new ArrayList<>();
    for (String line : Files.readAllLines(table.resolve("_delta_log/00000000000000000000.json"))) {
      if (json.readTree(line).get("add") instanceof ObjectNode add) {
        RoaringBitmap rows =
            RoaringBitmap.bitmapOf(
                deletedOf(json.readTree(add.path("stats").asText()).path("numRecords").asLong())
                    .toArray());
        ByteBuffer vector =
            ByteBuffer.allocate(16 + rows.serializedSizeInBytes())
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(DELTA_MAGIC)
                .putLong(1)
                .putInt(0);
        rows.serialize(vector);
        CRC32 checksum = new CRC32();
        checksum.update(vector.array());
        Path file =
            Files.write(
                table.resolve("vector-" + actions.size() + ".bin"),
                ByteBuffer.allocate(vector.capacity() + 9)
                    .put((byte) 1)
                    .putInt(vector.capacity())
                    .put(vector.array())
                    .putInt((int) checksum.getValue())
                    .array());
        actions.add("{\"remove\":{\"path\":" + add.path("path") + ",\"dataChange\":true}}");
        add.putObject("deletionVector")
            .put("storageType", "p")
            .put("pathOrInlineDv", file.toUri().toString())
            .put("offset", 1)
            .put("sizeInBytes", vector.capacity())
            .put("cardinality", rows.getCardinality());
        actions.add("{\"add\":" + add + "}");
      }
    }
    Files.write(table.resolve("_delta_log/00000000000000000001.json"), actions);
  }

  private static void addToIceberg(Path metadata) throws IOException {
    Table table = new BaseTable(new SecondCommit(metadata), "t");
    BaseDVFileWriter vectors =
        new BaseDVFileWriter(
            OutputFileFactory.builderFor(table, 0, 0).format(FileFormat.PUFFIN).build(),
            path -> null);
    try (vectors;
        CloseableIterable<FileScanTask> files = table.newScan().planFiles()) {
      files.forEach(
          task ->
              deletedOf(task.file().recordCount())
                  .forEach(row -> vectors.delete(task.file().location(), row, table.spec(), null)));
    }
    RowDelta commit =
        table.newRowDelta().validateFromSnapshot(table.currentSnapshot().snapshotId());
    vectors.result().deleteFiles().forEach(commit::addDeletes);
    commit.commit();
  }

  @SuppressWarnings("serial")
  private static final class SecondCommit implements TableOperations, FileIO {
    private final Path folder;
    private TableMetadata metadata;

    SecondCommit(Path folder) throws IOException {
      this.folder = folder;
      metadata = TableMetadataParser.fromJson(Files.readString(folder.resolve("v1.metadata.json")));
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
      TableMetadataParser.write(next, newOutputFile(metadataFileLocation("v2.metadata.json")));
      metadata = next;
    }

    @Override
    public FileIO io() {
      return this;
    }

    @Override
    public String metadataFileLocation(String name) {
      return folder.resolve(name).toString();
    }

    @Override
    public LocationProvider locationProvider() {
      return LocationProviders.locationsFor(metadata.location(), Map.of());
    }

    @Override
    public InputFile newInputFile(String path) {
      return org.apache.iceberg.Files.localInput(path);
    }

    @Override
    public OutputFile newOutputFile(String path) {
      return org.apache.iceberg.Files.localOutput(path);
    }

    @Override
    public void deleteFile(String path) {
      new File(path).delete();
    }
  }
}
