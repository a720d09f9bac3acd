package dev.tarn.bench;

import static java.util.Objects.requireNonNull;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.ResponseTransformer;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** TPC-H in a bucket of the server that {@code .ci/with-s3} starts, behind a {@link SlowLink}. */
final class BucketBench implements AutoCloseable {
  static final int ROOMY_CACHE_MEGABYTES = 10_240;

  private static final String KEY = "tarn-test";
  private static final String BUCKET = "bench";
  private static final int PART_BYTES = 8 << 20;
  private static final int DOWNLOADERS = 16;

  private final Tpch tpch;
  private final Launcher launcher;
  private final SlowLink link;
  private final S3Client s3;

  BucketBench(Tpch tpch, Launcher launcher) throws IOException {
    this.tpch = tpch;
    this.launcher = launcher;
    link =
        new SlowLink(
            URI.create(
                    requireNonNull(
                        System.getenv("TARN_TEST_S3"), "The workload s3 runs under .ci/with-s3"))
                .getPort());
    s3 =
        S3Client.builder()
            .endpointOverride(URI.create(link.endpoint()))
            .region(Region.US_EAST_1)
            .forcePathStyle(true)
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .credentialsProvider(() -> AwsBasicCredentials.create(KEY, KEY))
            .build();
    if (s3.listBuckets().buckets().stream().noneMatch(bucket -> bucket.name().equals(BUCKET))) {
      s3.createBucket(request -> request.bucket(BUCKET));
    }
    keys()
        .forEach(
            key ->
                s3.putObject(
                    request -> request.bucket(BUCKET).key(key), tpch.folder().resolve(key)));
  }

  /** Returns a launcher whose sessions share a cache that starts empty. */
  Launcher withNewCache(int megabytes) throws IOException {
    String options =
        "?tarn.cache.dir=%s&tarn.cache.megabytes=%s&fs.s3a.endpoint=%s&fs.s3a.path.style.access=true&fs.s3a.access.key=%4$s&fs.s3a.secret.key=%4$s"
            .formatted(
                Files.createTempDirectory(launcher.scratch(), "cache"),
                megabytes,
                link.endpoint(),
                KEY);
    return new Launcher(launcher.root(), launcher.scratch(), launcher.driver(), options, null);
  }

  Workload warm() {
    return new Workload(
        "s3",
        "TPC-H in a bucket, with a warm cache; the baseline is the disk",
        EnumSet.of(Contender.TARN, Contender.BASELINE),
        false,
        contender -> contender == Contender.TARN ? attachAll() : tpch.attachAll(contender),
        (contender, round) ->
            IntStream.rangeClosed(1, 22)
                .mapToObj(number -> Task.run("q" + number, Tpch.query(number)))
                .toList());
  }

  /** Prints the time and the bytes of work that starts with an empty cache. */
  void printColdRuns() throws IOException, InterruptedException {
    System.out.println("\n| with an empty cache | time | transferred |\n| --- | --- | --- |");
    link.takeBytes();
    long start = System.nanoTime();
    download();
    print("A plain download of all files, " + DOWNLOADERS + " parts at a time", start);
    Task twoColumns =
        Task.run(
            "2 of `lineitem`'s 16 columns",
            "SELECT sum(l_quantity), max(l_extendedprice) FROM lineitem");
    printRuns(ROOMY_CACHE_MEGABYTES, Task.repeat("TPC-H", 22, i -> Tpch.query(i + 1)));
    printRuns(
        ROOMY_CACHE_MEGABYTES,
        twoColumns,
        new Task("The same again", Task.Kind.RUN, twoColumns.statements()));
    printRuns(
        ROOMY_CACHE_MEGABYTES,
        Task.run("LIMIT 10 of `lineitem`", "SELECT * FROM lineitem LIMIT 10"));
    int tenth = (int) (Files.size(tpch.folder().resolve("lineitem/data.parquet")) / (10 << 20));
    printRuns(
        tenth,
        Task.run(
            "All of `lineitem`, through a cache of a tenth of its size",
            "SELECT count(*), max(hash(*)) FROM lineitem"));
  }

  @Override
  public void close() throws IOException {
    s3.close();
    link.close();
  }

  private void printRuns(int cacheMegabytes, Task... tasks)
      throws IOException, InterruptedException {
    try (Session session = withNewCache(cacheMegabytes).start(Contender.TARN)) {
      session.perform(new Task("setup", Task.Kind.RUN, attachAll()));
      for (Task task : tasks) {
        link.takeBytes();
        long start = System.nanoTime();
        session.perform(task);
        print(task.name(), start);
      }
    }
  }

  private void download() throws IOException {
    Path folder = Files.createTempDirectory(launcher.scratch(), "download");
    ExecutorService threads = Executors.newFixedThreadPool(DOWNLOADERS);
    List<CompletableFuture<?>> parts = new ArrayList<>();
    for (String key : keys()) {
      for (long start = 0; start < Files.size(tpch.folder().resolve(key)); start += PART_BYTES) {
        String range = "bytes=" + start + "-" + (start + PART_BYTES - 1);
        Path part = folder.resolve("part-" + parts.size());
        parts.add(
            CompletableFuture.runAsync(
                () ->
                    s3.getObject(
                        request -> request.bucket(BUCKET).key(key).range(range),
                        ResponseTransformer.toFile(part)),
                threads));
      }
    }
    parts.forEach(CompletableFuture::join);
    threads.shutdown();
  }

  private void print(String title, long start) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %,d ms | %,.1f MB |%n",
        title,
        (System.nanoTime() - start) / 1_000_000,
        link.takeBytes() / 1e6);
  }

  private static List<String> attachAll() {
    return tables()
        .map(
            table ->
                "CREATE TABLE %s USING parquet LOCATION 's3://%s/%1$s'".formatted(table, BUCKET))
        .toList();
  }

  private static List<String> keys() {
    return tables().map(table -> table + "/data.parquet").toList();
  }

  private static Stream<String> tables() {
    return TpchTable.getTables().stream().map(TpchTable::getTableName);
  }
}
