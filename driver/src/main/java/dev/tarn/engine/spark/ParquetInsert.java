package dev.tarn.engine.spark;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.engine.PartitionLimit;
import dev.tarn.engine.StagedFile;
import dev.tarn.engine.WriteRequest;
import dev.tarn.engine.spark.emit.QueryWriter;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.SparkSql;
import dev.tarn.format.FileColumn;
import dev.tarn.format.parquet.Footer;
import dev.tarn.format.parquet.ParquetFormat;
import dev.tarn.planner.rel.Plans;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import dev.tarn.store.Location;
import dev.tarn.store.WorkFolder;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Has the cluster write a query as Parquet files into a staging folder. */
final class ParquetInsert {
  /** A partition value, in hexadecimal digits, takes two folder names of at most this length. */
  private static final int DIGITS_PER_FOLDER = 250;

  private static final String SEED = "seed";

  private final Cluster cluster;
  private final WriteRequest request;
  private final List<ColumnRef> data;
  private final List<ColumnRef> partitioning;
  private final RelNode query;
  private final WorkFolder staging;
  private final Location folder;

  ParquetInsert(Cluster cluster, RelNode query, WriteRequest request) {
    List<ColumnRef> columns = Plans.columns(query);
    this.cluster = cluster;
    this.request = request;
    this.query = query;
    this.data = columns.subList(0, request.columns().size());
    this.partitioning = columns.subList(data.size(), columns.size());
    this.staging = request.staging();
    this.folder = staging.location().child("spark-" + UUID.randomUUID());
  }

  List<StagedFile> run(Execution execution) {
    try {
      insert(execution);
      return collect();
    } catch (IOException e) {
      throw Condition.STORAGE_FAILURE.error(
          "Cannot stage files in "
              + staging.location()
              + ": "
              + e.getMessage()
              + ". Tarn and Spark must both be allowed to write there.",
          e);
    }
  }

  private void insert(Execution execution) throws IOException {
    Settings settings = request.context().settings();
    QueryWriter writer = new QueryWriter(new ClusterSources(cluster, settings, execution));
    String rows = writer.write(query);
    List<String> columns = new ArrayList<>();
    List<String> values = new ArrayList<>();
    for (FileColumn column : request.columns()) {
      columns.add(Quoting.name(column.name()) + " " + SparkSql.type(column.type()));
      values.add(SparkSql.cast(data.get(values.size()).id(), column.type()));
    }
    // A view takes its partition columns from the folders that it finds, so one path is laid out.
    Location seed = folder;
    for (String value : partitioning.stream().flatMap(ParquetInsert::folderNames).toList()) {
      String name = "tarn_folder" + columns.size();
      columns.add(name + " STRING");
      values.add(value);
      seed = seed.resolve(name + "=" + SEED);
    }
    staging.files().createFolders(seed);
    staging.create(seed.child(SEED)).close();
    String view = cluster.views().newName();
    String codec = ((ParquetFormat) request.format()).options(request.context()).codec().name();
    cluster.execute(
        SessionViews.overFolder(
            view,
            columns,
            "parquet",
            Map.of("compression", codec.toLowerCase(Locale.ROOT)),
            folder),
        settings,
        execution);
    try {
      cluster.execute(
          "INSERT INTO %s SELECT %s%s FROM (%s)"
              .formatted(
                  view,
                  writer.readsOnlyValues() ? "/*+ COALESCE(1) */ " : "",
                  String.join(", ", values),
                  rows),
          settings,
          execution);
    } finally {
      if (!cluster.session().isLost()) {
        cluster.session().execute("DROP VIEW " + view, new Execution());
      }
    }
  }

  /** Spark sees only digits, so no user's value becomes part of a path that it makes. */
  private static Stream<String> folderNames(ColumnRef column) {
    String digits = "hex(" + Encoding.text(column.id(), column.dataType()) + ")";
    return Stream.of(
        "coalesce('x' || substr(%s, 1, %s), 'n')".formatted(digits, DIGITS_PER_FOLDER),
        "coalesce('x' || substr(%s, %s), 'n')".formatted(digits, DIGITS_PER_FOLDER + 1));
  }

  private List<StagedFile> collect() throws IOException {
    List<Location> written = partsUnder(folder).toList();
    PartitionLimit.check(
        written.stream().map(Location::parent).distinct().count(), request.context().settings());
    List<StagedFile> files = new ArrayList<>();
    String ending =
        UUID.randomUUID()
            + (partitioning.isEmpty() ? "-c000" : ".c000")
            + request.format().extension(request.context());
    for (Location file : written) {
      long rows;
      try (SeekableByteChannel channel = staging.dataFile(file).open()) {
        rows = Footer.rowCount(channel);
      }
      if (rows > 0 || written.size() == 1) {
        Location named =
            staging
                .location()
                .child(String.format(Locale.ROOT, "part-%05d-%s", files.size(), ending));
        staging.files().move(file, named);
        files.add(new StagedFile(named, partitionValues(file), rows));
      }
    }
    if (files.isEmpty() && partitioning.isEmpty()) {
      throw Condition.CLUSTER_FAILURE.error(
          "Spark wrote no file that Tarn can see in "
              + staging.location()
              + ". Mount the warehouse at the same path on every host of the cluster.");
    }
    return files;
  }

  private Stream<Location> partsUnder(Location top) {
    return staging.files().list(top).stream()
        .flatMap(
            entry ->
                entry.isFolder()
                    ? partsUnder(entry.location())
                    : Stream.of(entry.location()).filter(file -> file.name().startsWith("part-")));
  }

  private List<@Nullable Object> partitionValues(Location file) {
    List<String> folders = List.of(folder.relativize(file).split("/", -1));
    List<@Nullable Object> values = new ArrayList<>();
    for (ColumnRef column : partitioning) {
      String first = afterEquals(folders.get(2 * values.size()));
      String second = afterEquals(folders.get(2 * values.size() + 1));
      byte[] text = HexFormat.of().parseHex(first.substring(1) + second.substring(1));
      values.add(
          first.equals("n")
              ? null
              : Encoding.parse(new String(text, StandardCharsets.UTF_8), column.dataType()));
    }
    return values;
  }

  private static String afterEquals(String name) {
    return name.substring(name.indexOf('=') + 1);
  }
}
