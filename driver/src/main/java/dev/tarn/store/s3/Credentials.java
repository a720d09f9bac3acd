package dev.tarn.store.s3;

import dev.tarn.api.Quoting;
import dev.tarn.setting.S3Settings;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.ContainerCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.auth.credentials.InstanceProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.auth.credentials.SystemPropertyCredentialsProvider;
import software.amazon.awssdk.auth.credentials.WebIdentityTokenFileCredentialsProvider;

/** Finds who signs the requests, as Hadoop's settings say. No class is loaded by its name. */
final class Credentials {
  private static final String PROVIDER = "aws.credentials.provider";

  private Credentials() {}

  static AwsCredentialsProvider of(S3Settings settings) {
    if (settings.get(PROVIDER).isEmpty()) {
      return stated(settings).orElseGet(() -> DefaultCredentialsProvider.builder().build());
    }
    List<AwsCredentialsProvider> chain =
        Stream.of(settings.get(PROVIDER).orElseThrow().split("\\s*,\\s*", 0))
            .flatMap(name -> named(name.substring(name.lastIndexOf('.') + 1), settings))
            .toList();
    if (chain.isEmpty()) {
      throw S3Settings.invalid(
          PROVIDER, "asks for `access.key` and `secret.key`, which are not set");
    }
    return chain.size() == 1
        ? chain.get(0)
        : AwsCredentialsProviderChain.builder().credentialsProviders(chain).build();
  }

  private static Optional<AwsCredentialsProvider> stated(S3Settings settings) {
    if (Stream.of("access.key", "secret.key", "session.token")
        .allMatch(name -> settings.get(name).isEmpty())) {
      return Optional.empty();
    }
    String id =
        settings
            .get("access.key")
            .orElseThrow(
                () -> S3Settings.invalid("access.key", "is missing beside the other keys"));
    String secret =
        settings
            .get("secret.key")
            .orElseThrow(
                () -> S3Settings.invalid("secret.key", "is missing beside the other keys"));
    return Optional.of(
        StaticCredentialsProvider.create(
            settings.get("session.token").isPresent()
                ? AwsSessionCredentials.create(
                    id, secret, settings.get("session.token").orElseThrow())
                : AwsBasicCredentials.create(id, secret)));
  }

  /** Hadoop's classes, and those of both generations of the SDK. */
  private static Stream<AwsCredentialsProvider> named(String name, S3Settings settings) {
    return switch (name) {
      case "SimpleAWSCredentialsProvider", "TemporaryAWSCredentialsProvider" ->
          stated(settings).stream();
      case "AnonymousAWSCredentialsProvider", "AnonymousCredentialsProvider" ->
          Stream.of(AnonymousCredentialsProvider.create());
      case "DefaultAWSCredentialsProviderChain", "DefaultCredentialsProvider" ->
          Stream.of(DefaultCredentialsProvider.builder().build());
      case "EnvironmentVariableCredentialsProvider" ->
          Stream.of(EnvironmentVariableCredentialsProvider.create());
      case "SystemPropertiesCredentialsProvider", "SystemPropertyCredentialsProvider" ->
          Stream.of(SystemPropertyCredentialsProvider.create());
      case "ProfileCredentialsProvider", "ProfileAWSCredentialsProvider" ->
          Stream.of(ProfileCredentialsProvider.create());
      case "WebIdentityTokenCredentialsProvider", "WebIdentityTokenFileCredentialsProvider" ->
          Stream.of(WebIdentityTokenFileCredentialsProvider.create());
      case "IAMInstanceCredentialsProvider",
          "EC2ContainerCredentialsProviderWrapper",
          "InstanceProfileCredentialsProvider",
          "ContainerCredentialsProvider" ->
          Stream.of(
              ContainerCredentialsProvider.builder().build(),
              InstanceProfileCredentialsProvider.create());
      default ->
          throw S3Settings.invalid(
              PROVIDER,
              "names "
                  + Quoting.name(name)
                  + ", which Tarn does not have. To assume a role, use an AWS profile");
    };
  }
}
