package dev.tarn.store.s3;

import dev.tarn.api.Condition;
import dev.tarn.setting.S3Settings;
import dev.tarn.store.Location;
import dev.tarn.store.Requests;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.awscore.endpoint.AwsClientEndpointProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.services.s3.LegacyMd5Plugin;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** A bucket, and the client that its settings describe. */
final class Bucket {
  private static final int ATTEMPTS = 8;
  private static final Pattern AMAZON =
      Pattern.compile(
          "(?:.*\\.)?s3[.-](?:dualstack\\.)?([a-z]{2}(?:-[a-z]+)+-\\d)\\.(?:vpce\\.)?amazonaws\\.com(?:\\.cn)?");

  /** No client owns a connection, so none needs closing. */
  private static final SdkHttpClient HTTP =
      Apache5HttpClient.builder()
          .maxConnections(2 * Requests.MOST_AT_ONCE)
          .connectionAcquisitionTimeout(Duration.ofMinutes(5))
          .connectionTimeout(Duration.ofSeconds(3))
          .socketTimeout(Duration.ofSeconds(30))
          .useIdleConnectionReaper(false)
          .expectContinueEnabled(false)
          .build();

  private final String name;
  private final Optional<URI> endpoint;
  private final Encryption encryption;
  private final S3Client client;

  Bucket(String name, S3Settings settings) {
    this.name = name;
    encryption = Encryption.of(settings);
    try {
      endpoint = statedEndpoint(settings).or(Bucket::sdkEndpoint);
      client = client(settings);
    } catch (SdkException e) {
      throw Condition.INVALID_CONF_VALUE.error(
          "The AWS configuration cannot be used: " + e.getMessage(), e);
    }
  }

  String name() {
    return name;
  }

  Encryption encryption() {
    return encryption;
  }

  boolean hasOwnEndpoint() {
    return endpoint.filter(uri -> !uri.getHost().contains(".amazonaws.com")).isPresent();
  }

  /** Returns text that differs for buckets of one name on two servers. */
  String identity() {
    return endpoint.map(URI::toString).orElse("") + " " + name;
  }

  /**
   * Makes a request, which the SDK repeats after throttling, a server's error or a lost connection.
   */
  <T> T ask(Function<S3Client, T> request) throws IOException {
    return Requests.call(
        () -> {
          try {
            return request.apply(client);
          } catch (SdkException e) {
            throw Failures.explain(e, name, endpoint.map(URI::toString).orElse("S3"));
          }
        });
  }

  static String keyOf(Location location) {
    return location.path().substring(1);
  }

  static String prefixOf(Location folder) {
    return folder.isTop() ? "" : keyOf(folder) + "/";
  }

  private S3Client client(S3Settings settings) {
    Optional<String> region =
        settings
            .get("endpoint.region")
            .or(
                () ->
                    endpoint
                        .map(uri -> AMAZON.matcher(uri.getHost()))
                        .filter(Matcher::matches)
                        .map(host -> host.group(1)));
    boolean paysForRequests = settings.flag("requester.pays.enabled").orElse(false);
    BackoffStrategy backoff =
        BackoffStrategy.exponentialDelay(Duration.ofMillis(50), Duration.ofSeconds(2));
    S3ClientBuilder builder =
        S3Client.builder()
            .httpClient(HTTP)
            .credentialsProvider(Credentials.of(settings))
            .region(region.map(Region::of).orElseGet(Bucket::defaultRegion))
            .crossRegionAccessEnabled(region.isEmpty() && !hasOwnEndpoint())
            // A server of one's own seldom has a host name for each bucket.
            .forcePathStyle(
                settings
                    .flag("path.style.access")
                    .orElse(endpoint.filter(uri -> !uri.getHost().contains(".")).isPresent()))
            // Many servers that speak S3 know neither its newer checksums nor its chunked bodies.
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
            .addPlugin(LegacyMd5Plugin.create())
            .serviceConfiguration(
                service -> service.chunkedEncodingEnabled(false).expectContinueEnabled(false))
            .overrideConfiguration(
                override -> {
                  override.retryStrategy(
                      AwsRetryStrategy.standardRetryStrategy().toBuilder()
                          .maxAttempts(ATTEMPTS)
                          .circuitBreakerEnabled(false)
                          .backoffStrategy(backoff)
                          .throttlingBackoffStrategy(
                              BackoffStrategy.exponentialDelayHalfJitter(
                                  Duration.ofMillis(100), Duration.ofSeconds(4)))
                          .retryOnException(Failures::isWorthRepeating)
                          .build());
                  if (paysForRequests) {
                    override.putHeader("x-amz-request-payer", "requester");
                  }
                });
    endpoint.ifPresent(builder::endpointOverride);
    return builder.build();
  }

  private static Optional<URI> statedEndpoint(S3Settings settings) {
    String scheme = settings.flag("connection.ssl.enabled").orElse(true) ? "https://" : "http://";
    return settings
        .get("endpoint")
        .filter(text -> !text.matches("(https://)?s3\\.amazonaws\\.com/?"))
        .map(
            text -> {
              try {
                URI uri = new URI(text.contains("://") ? text : scheme + text);
                if (uri.getHost() != null
                    && uri.getUserInfo() == null
                    && uri.getScheme().matches("https?")) {
                  return uri;
                }
              } catch (URISyntaxException malformed) {
                // Its message would repeat a password in the text.
              }
              throw S3Settings.invalid(
                  "endpoint", "must be a host or an HTTP URL, with no user or password");
            });
  }

  /** Returns the endpoint from {@code AWS_ENDPOINT_URL}, its form for S3 alone, or the profile. */
  private static Optional<URI> sdkEndpoint() {

    return Optional.of(
            AwsClientEndpointProvider.builder()
                .serviceEndpointOverrideEnvironmentVariable("AWS_ENDPOINT_URL_S3")
                .serviceEndpointOverrideSystemProperty("aws.endpointUrlS3")
                .serviceProfileProperty("s3")
                .serviceEndpointPrefix("s3")
                .defaultProtocol("https")
                .region(Region.US_EAST_1)
                .build())
        .filter(provider -> provider.isEndpointOverridden())
        .map(provider -> provider.clientEndpoint());
  }

  /** S3 itself says where a bucket is, so the machine's metadata service need not be waited for. */
  private static Region defaultRegion() {
    return new AwsRegionProviderChain(
            new SystemSettingsRegionProvider(),
            new AwsProfileRegionProvider(),
            () -> Region.US_EAST_1)
        .getRegion();
  }
}
