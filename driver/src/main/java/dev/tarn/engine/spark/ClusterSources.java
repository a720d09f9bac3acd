package dev.tarn.engine.spark;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.engine.WriteRequest;
import dev.tarn.engine.spark.cluster.ClusterSession;
import dev.tarn.engine.spark.emit.Literals;
import dev.tarn.engine.spark.emit.Sources;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.SparkSql;
import dev.tarn.format.FileColumn;
import dev.tarn.format.FileScan;
import dev.tarn.format.Format;
import dev.tarn.format.Options;
import dev.tarn.format.ScanFile;
import dev.tarn.format.SkippedFiles;
import dev.tarn.planner.rel.HeldScan;
import dev.tarn.planner.rel.Leaf;
import dev.tarn.planner.rel.Plans;
import dev.tarn.planner.rel.Scan;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import dev.tarn.storage.Scratch;
import dev.tarn.store.DataFile;
import dev.tarn.store.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Shows one statement's files to the cluster. A view reads a folder of links to exactly the files
 * that Tarn listed, so Spark needs to know nothing of the catalog or of where partitions lie.
 */
final class ClusterSources implements Sources {
  private static final Pattern CODEC_ENDING = Pattern.compile("\\.[A-Za-z0-9]{1,8}$");

  private final Cluster cluster;
  private final Settings settings;
  private final Execution execution;

  ClusterSources(Cluster cluster, Settings settings, Execution execution) {
    this.cluster = cluster;
    this.settings = settings;
    this.execution = execution;
  }

  @Override
  public String leaf(Leaf leaf, List<Integer> used) {
    List<ColumnRef> columns = Plans.columns(leaf);
    if (leaf instanceof HeldScan held) {
      return files(((SparkEngine.HeldFiles) held.rows()).files(), columns, used);
    } else if (leaf instanceof Scan scan
        && scan.files().stream()
            .allMatch(files -> !numbersRows(files, used) && isReadable(files))) {
      return scan.files().isEmpty()
          ? noRows(columns, used)
          : scan.files().stream()
              .map(group -> files(group, columns, used))
              .collect(Collectors.joining(" UNION ALL ", "(", ")"));
    }
    return relayed(
        leaf, (used.isEmpty() ? List.of(0) : used).stream().map(columns::get).toList(), used);
  }

  @Override
  public String view(String query, Settings captured) {
    return cluster
        .views()
        .find(
            List.of(query, captured.capturedByView()),
            (name, unused) ->
                cluster.execute(
                    "CREATE TEMPORARY VIEW " + name + " AS " + query, captured, execution));
  }

  private static boolean numbersRows(FileScan scan, List<Integer> used) {
    int width = scan.columns().size();
    return scan.hasDeletedRows()
        || used.stream().anyMatch(column -> column >= width && scan.isRowIndex(column - width));
  }

  private boolean isReadable(FileScan scan) {
    if (cluster.views().has(identity(scan))) {
      return true;
    }
    return !scan.columns().isEmpty()
        && new SkippedFiles(scan.context()).isOff()
        && scan.format().sparkReadsAlike(scan)
        && cluster.hasFormat(scan.format().name(), settings, execution);
  }

  /** Lets the embedded engine read what Spark cannot, and hands the rows over as Parquet. */
  private String relayed(Leaf leaf, List<ColumnRef> columns, List<Integer> used) {
    List<DataType> types = columns.stream().map(ColumnRef::dataType).toList();
    Object key =
        leaf instanceof Scan scan
            ? List.of(scan.files().stream().map(this::identity).toList(), used)
            : new Object();
    String view =
        cluster
            .views()
            .find(
                key,
                (name, folder) -> {
                  WriteRequest request = Carriers.request(folder, types, settings, execution);
                  cluster.writeEmbedded(Carriers.carry(leaf, columns), request, execution);
                  create(
                      name,
                      definitions(request.columns()),
                      Carriers.FORMAT,
                      Map.of(),
                      folder.location());
                });
    List<String> items = new ArrayList<>();
    columns.forEach(column -> items.add(item("f" + items.size(), column)));
    return "(SELECT " + String.join(", ", items) + " FROM " + view + ")";
  }

  private static String noRows(List<ColumnRef> columns, List<Integer> used) {
    StringJoiner items = new StringJoiner(", ").setEmptyValue("0");
    used.forEach(index -> items.add(item("NULL", columns.get(index))));
    return "(SELECT " + items + " LIMIT 0)";
  }

  private String files(FileScan scan, List<ColumnRef> columns, List<Integer> used) {
    if (scan.files().isEmpty()) {
      return noRows(columns, used);
    }
    Map<List<@Nullable Object>, Integer> partitions = new LinkedHashMap<>();
    scan.files()
        .forEach(entry -> partitions.putIfAbsent(entry.partitionValues(), partitions.size()));
    String number = partitionColumn(scan);
    int width = scan.columns().size();
    StringJoiner items = new StringJoiner(", ").setEmptyValue("0");
    for (int index : used) {
      ColumnRef column = columns.get(index);
      String value;
      if (index < width) {
        value = Quoting.name(scan.columns().get(index).name());
      } else {
        value =
            partitions.keySet().stream()
                .map(values -> Literals.of(column.dataType(), values.get(index - width)))
                .collect(Collectors.joining(", ", "get(array(", "), " + number + ")"));
      }
      items.add(item(value, column));
    }

    String view =
        cluster
            .views()
            .find(
                identity(scan), (name, folder) -> link(name, folder.location(), scan, partitions));
    return "(SELECT " + items + " FROM " + view + ")";
  }

  private void link(
      String name,
      Location folder,
      FileScan scan,
      Map<List<@Nullable Object>, Integer> partitions) {
    Scratch scratch = cluster.scratch();
    List<String> columns = definitions(scan.columns());
    boolean partitioned = !scan.partitionTypes().isEmpty();
    if (partitioned) {
      columns.add(partitionColumn(scan) + " INT");
    }
    int count = 0;
    for (ScanFile entry : scan.files()) {
      execution.checkRunning();
      Matcher ending = CODEC_ENDING.matcher(entry.file().name());
      Location home =
          partitioned
              ? folder.resolve(
                  partitionColumn(scan) + "=" + partitions.get(entry.partitionValues()))
              : folder;
      scratch.link(
          home.resolve(
              String.format(Locale.ROOT, "%08d", count++)
                  + (ending.find() ? ending.group().toLowerCase(Locale.ROOT) : "")),
          entry.file());
    }
    Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    options.putAll(scan.context().options());
    Options.GENERAL.forEach(options::remove);
    create(name, columns, scan.format(), options, folder);
    requireAllListed(folder, scan.files().stream().map(ScanFile::file).toList());
  }

  /** Spark skips without a word any link that leads nowhere on its host. */
  private void requireAllListed(Location folder, List<DataFile> files) {
    long seen = cluster.countFiles(folder, execution);
    if (!files.stream().allMatch(ClusterSources::isUnchanged)) {
      throw ClusterSession.filesChanged();
    } else if (seen < files.stream().filter(file -> file.size() > 0).count()) {
      throw Condition.CLUSTER_FAILURE.error(
          "Spark sees only %s of the %s file(s) of the table that has %s. Mount them at the same path on every host of the cluster."
              .formatted(seen, files.size(), files.get(0).location().quoted()));
    }
  }

  private static boolean isUnchanged(DataFile file) {
    try {
      return file.isUnchanged();
    } catch (IOException e) {
      return false;
    }
  }

  private void create(
      String name,
      List<String> columns,
      Format format,
      Map<String, String> options,
      Location folder) {
    cluster.execute(
        SessionViews.overFolder(name, columns, format.name(), options, folder),
        settings,
        execution);
  }

  private Object identity(FileScan scan) {
    return List.of(
        scan.format().getClass(),
        scan.context().options(),
        definitions(scan.columns()),
        scan.columns().stream().map(FileColumn::position).toList(),
        scan.files().stream().map(file -> List.of(file.file(), file.partitionValues())).toList(),
        settings.capturedByView());
  }

  private static List<String> definitions(List<FileColumn> columns) {
    List<String> definitions = new ArrayList<>();
    for (FileColumn column : columns) {
      definitions.add(
          Quoting.name(column.name())
              + " "
              + SparkSql.type(column.type())
              + (column.whenAbsent() == null
                  ? ""
                  : " DEFAULT " + Literals.of(column.type(), column.whenAbsent())));
    }
    return definitions;
  }

  /** A cast gives a struct's fields their present names in place of the stored ones. */
  private static String item(String value, ColumnRef column) {
    DataType type = column.dataType();
    return (type == SimpleType.VOID ? "NULL" : SparkSql.cast(value, type)) + " AS " + column.id();
  }

  private static String partitionColumn(FileScan scan) {
    String name = "tarn_partition";
    while (scan.columns().stream().map(FileColumn::name).anyMatch(name::equalsIgnoreCase)) {
      name += "0";
    }
    return name;
  }
}
