package dev.tarn.table;

import dev.tarn.api.StructType;
import dev.tarn.format.FileColumn;
import dev.tarn.format.FileScan;
import dev.tarn.format.FileSource;
import dev.tarn.format.Format;
import dev.tarn.format.FormatContext;
import dev.tarn.format.PartitionFilter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files at a path, as they were when their schema was found. */
record PathSource(
    Path location,
    Format format,
    FormatContext context,
    FolderLayout layout,
    StructType fileSchema,
    StructType partitionSchema)
    implements FileSource {
  /**
   * Returns the columns that are read from the files. Where a folder names one of them too, the
   * folder gives the value.
   */
  StructType dataSchema() {
    return new StructType(
        fileSchema.fields().stream().filter(field -> !isPartitionColumn(field.name())).toList());
  }

  List<FileColumn> fileColumns() {
    return FileColumn.of(fileSchema).stream()
        .filter(column -> !isPartitionColumn(column.name()))
        .toList();
  }

  @Override
  public StructType schema() {
    return new StructType(
        Stream.concat(dataSchema().fields().stream(), partitionSchema.fields().stream()).toList());
  }

  @Override
  public int partitionColumnCount() {
    return partitionSchema.fields().size();
  }

  /** A partition column that the files have too keeps its place among theirs. */
  @Override
  public List<Integer> columnOrder() {
    List<String> names = schema().names();
    return Stream.concat(fileSchema.names().stream(), partitionSchema.names().stream())
        .map(
            name ->
                names.indexOf(
                    partitionSchema.names().stream()
                        .filter(column -> context.settings().sameName(column, name))
                        .findFirst()
                        .orElse(name)))
        .distinct()
        .toList();
  }

  @Override
  public FileScan scan(PartitionFilter filter) {
    PartitionValues codec = new PartitionValues(partitionSchema.fields(), context.settings());
    List<FileScan.Entry> files = new ArrayList<>();
    int kept = 0;
    for (FolderLayout.Leaf leaf : layout.leaves()) {
      List<@Nullable Object> values = codec.parse(leaf.values(), leaf.folder());
      if (values.isEmpty() || filter.test().test(values)) {
        kept++;
        leaf.files().forEach(file -> files.add(new FileScan.Entry(file, values)));
      }
    }
    return new FileScan(
        format,
        context,
        fileColumns(),
        partitionSchema.erased().children(),
        files,
        partitionColumnCount() == 0 ? 1 : kept);
  }

  private boolean isPartitionColumn(String name) {
    return partitionSchema.fields().stream()
        .anyMatch(field -> context.settings().sameName(field.name(), name));
  }
}
