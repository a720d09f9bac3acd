package dev.tarn.testing.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A new prefix on the server that {@code .ci/with-s3} starts, as another program sees it. */
public final class TestBucket {
  public static final String VARIABLE = "TARN_TEST_S3";
  public static final String ENDPOINT = System.getenv(VARIABLE);
  public static final String NAME = "tarn-test";
  public static final String KEY = "tarn-test";

  private static final S3Client CLIENT =
      S3Client.builder()
          .endpointOverride(URI.create(ENDPOINT))
          .region(Region.US_EAST_1)
          .forcePathStyle(true)
          .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
          .credentialsProvider(() -> AwsBasicCredentials.create(KEY, KEY))
          .build();

  static {
    if (CLIENT.listBuckets().buckets().stream().noneMatch(bucket -> bucket.name().equals(NAME))) {
      try {
        CLIENT.createBucket(request -> request.bucket(NAME));
      } catch (S3Exception byAnotherTest) {
        CLIENT.headBucket(request -> request.bucket(NAME));
      }
    }
  }

  private final String prefix = UUID.randomUUID() + "/";

  /** Returns the settings that reach the server at an endpoint, with a cache in a folder. */
  public static Map<String, String> settings(String endpoint, Path cache) {
    return new TreeMap<>(
        Map.of(
            "spark.hadoop.fs.s3a.endpoint",
            endpoint,
            "spark.hadoop.fs.s3a.path.style.access",
            "true",
            "spark.hadoop.fs.s3a.access.key",
            KEY,
            "spark.hadoop.fs.s3a.secret.key",
            KEY,
            "tarn.cache.dir",
            cache.toString()));
  }

  public static String url(Path warehouse, Map<String, String> settings) {
    return settings.entrySet().stream()
        .map(Object::toString)
        .collect(Collectors.joining("&", "jdbc:tarn:" + warehouse + "?", ""));
  }

  /** Returns the URI of the prefix, without a final slash. */
  public String uri() {
    return "s3a://" + NAME + "/" + prefix.substring(0, prefix.length() - 1);
  }

  public void put(String key, String text) {
    put(key, text.getBytes(UTF_8));
  }

  public void put(String key, byte[] content) {
    CLIENT.putObject(
        request -> request.bucket(NAME).key(prefix + key), RequestBody.fromBytes(content));
  }

  public void putAll(String folder, Path top) throws IOException {
    try (Stream<Path> files = Files.walk(top)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        put(
            file.equals(top) ? folder : folder + "/" + top.relativize(file),
            Files.readAllBytes(file));
      }
    }
  }

  public byte[] get(String key) {
    return CLIENT.getObjectAsBytes(request -> request.bucket(NAME).key(prefix + key)).asByteArray();
  }

  public void delete(String key) {
    CLIENT.deleteObject(request -> request.bucket(NAME).key(prefix + key));
  }

  /** Returns the keys that start so, with the markers of folders. */
  public List<String> keys(String start) {
    return CLIENT
        .listObjectsV2Paginator(request -> request.bucket(NAME).prefix(prefix + start))
        .contents()
        .stream()
        .map(S3Object::key)
        .map(key -> key.substring(prefix.length()))
        .sorted()
        .toList();
  }

  public List<String> objects(String start) {
    return keys(start).stream().filter(key -> !key.isEmpty() && !key.endsWith("/")).toList();
  }

  public List<String> openUploads() {
    return CLIENT
        .listMultipartUploadsPaginator(request -> request.bucket(NAME).prefix(prefix))
        .uploads()
        .stream()
        .map(MultipartUpload::key)
        .toList();
  }
}
