package dev.tarn.setting;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code fs.s3a} settings that hold for one bucket.
 *
 * @param values by the part of the key that follows {@code fs.s3a.}
 */
public record S3Settings(Map<String, String> values) {
  public static final String PREFIX = "spark.hadoop.fs.s3a.";
  private static final Pattern KEY = Pattern.compile("(?i)(?:spark\\.hadoop\\.)?fs\\.s3a\\.(.+)");

  /** Hadoop's older names. */
  private static final Map<String, String> RENAMED =
      Map.of(
          "server-side-encryption-algorithm", "encryption.algorithm",
          "server-side-encryption.key", "encryption.key");

  private static final Set<String> IN_EFFECT =
      Set.of(
          "endpoint",
          "endpoint.region",
          "path.style.access",
          "connection.ssl.enabled",
          "access.key",
          "secret.key",
          "session.token",
          "aws.credentials.provider",
          "encryption.algorithm",
          "encryption.key",
          "requester.pays.enabled");

  /** They tune Hadoop's client, and change neither who reads nor what is written. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "(impl|attempts|retry|connection|threads|executor|max\\.total|socket|paging|block|buffer|fast|multipart|multiobjectdelete"
              + "|committer|readahead|input|experimental|vectored|prefetch|directory\\.marker|change\\.detection|list|bucket\\.probe|user\\.agent"
              + "|downgrade|performance|create\\.performance|bulk|metadatastore|s3guard|select|audit|etag|ssl\\.channel)(\\..*)?");

  /** Returns the general settings, with those of the form {@code fs.s3a.bucket.NAME.key} on top. */
  public static S3Settings of(Settings settings, String bucket) {
    Map<String, String> values = new HashMap<>();
    for (String prefix : List.of(PREFIX, PREFIX + "bucket." + bucket + ".")) {
      settings
          .values()
          .forEach(
              (key, value) -> {
                String name = key.startsWith(prefix) ? key.substring(prefix.length()) : "bucket.";
                if (!name.startsWith("bucket.")) {
                  values.put(RENAMED.getOrDefault(name, name), value.strip());
                }
              });
    }
    values.keySet().removeIf(name -> !IN_EFFECT.contains(name) && HARMLESS.matcher(name).matches());
    values.values().removeIf(String::isEmpty);
    for (String name : values.keySet()) {
      if (!IN_EFFECT.contains(name)) {
        throw Condition.NOT_SUPPORTED.error(
            "Tarn does not implement the setting "
                + Quoting.name(PREFIX + name)
                + ", so it does not use the bucket "
                + Quoting.name(bucket)
                + " while that is set. Remove it.");
      }
    }
    return new S3Settings(Map.copyOf(values));
  }

  /** Returns the one spelling of a key, if it is such a setting's. */
  public static Optional<String> standardKey(String key) {
    Matcher parts = KEY.matcher(key);
    return parts.matches() ? Optional.of(PREFIX + parts.group(1)) : Optional.empty();
  }

  public Optional<String> get(String name) {
    return Optional.ofNullable(values.get(name));
  }

  public Optional<Boolean> flag(String name) {
    return get(name)
        .map(
            value -> {
              if (!value.matches("(?i)true|false")) {
                throw invalid(name, "must be true or false");
              }
              return Boolean.parseBoolean(value);
            });
  }

  /** Returns the error for a setting's value, which it does not repeat. */
  public static TarnException invalid(String name, String rule) {
    return Condition.INVALID_CONF_VALUE.error(
        "The setting " + Quoting.name(PREFIX + name) + " " + rule + ".");
  }

  @Override
  public String toString() {
    return Secrets.hide(values).toString();
  }
}
