package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.testing.Repository;
import dev.tarn.testing.s3.NeedsS3;
import dev.tarn.testing.s3.TestBucket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packed jars in a bucket, with nothing but the environment to say where it is. */
@NeedsS3
class BucketIT {
  @TempDir Path folder;

  @Test
  void theReadmesCommandQueriesABucket() throws Exception {
    TestBucket bucket = new TestBucket();
    bucket.putAll("readings", Repository.ROOT.resolve("docs/sample/readings"));
    String command =
        Files.readAllLines(Repository.ROOT.resolve("README.md")).stream()
            .filter(line -> line.contains("s3://my-bucket"))
            .findFirst()
            .orElseThrow();
    assertThat(
            run(
                command
                    .replace("./tarn", Repository.ROOT.resolve("tarn").toString())
                    .replace("s3://my-bucket", bucket.uri())))
        .contains("18.5");
  }

  @Test
  void theSelfContainedJarWritesAndReadsEachKindOfTable() throws Exception {
    String bucket = new TestBucket().uri();
    Files.writeString(
        folder.resolve("script.sql"),
        Stream.of("parquet", "delta", "iceberg")
            .map(
                format ->
                    "CREATE TABLE %s USING %1$s LOCATION '%s/%1$s' AS SELECT 1 AS v; UPDATE %1$s SET v = 111;"
                        .formatted(format, bucket))
            .collect(
                Collectors.joining(
                    "\n",
                    "",
                    "SELECT sum(v) FROM (TABLE parquet UNION ALL TABLE delta UNION ALL TABLE iceberg);")));
    assertThat(
            run(
                "java -jar "
                    + Repository.ROOT.resolve("server/target/tarn.jar")
                    + " sql -f script.sql"))
        .contains("333");
  }

  @Test
  void aWarehouseCannotBeThere() throws Exception {
    assertThat(run("! " + Repository.ROOT.resolve("tarn") + " sql -w s3://bucket/w -e 'SELECT 1'"))
        .contains("must be a local path");
    assertThat(folder).isEmptyDirectory();
  }

  private String run(String command) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-c", command)
            .directory(folder.toFile())
            .redirectErrorStream(true);
    builder
        .environment()
        .putAll(
            Map.of(
                "AWS_ENDPOINT_URL",
                TestBucket.ENDPOINT,
                "AWS_ACCESS_KEY_ID",
                TestBucket.KEY,
                "AWS_SECRET_ACCESS_KEY",
                TestBucket.KEY,
                "AWS_EC2_METADATA_DISABLED",
                "true"));
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
