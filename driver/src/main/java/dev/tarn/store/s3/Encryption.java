package dev.tarn.store.s3;

import dev.tarn.setting.S3Settings;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.ServerSideEncryption;

/** How S3 is asked to encrypt new objects. Without an algorithm, the bucket's own rule holds. */
record Encryption(@Nullable ServerSideEncryption algorithm, @Nullable String keyId) {
  private static final String ALGORITHM = "encryption.algorithm";

  static Encryption of(S3Settings settings) {
    String name = settings.get(ALGORITHM).orElse("").toUpperCase(Locale.ROOT);
    String key = settings.get("encryption.key").orElse(null);
    ServerSideEncryption algorithm =
        switch (name) {
          case "" -> null;
          case "AES256" -> ServerSideEncryption.AES256;
          case "SSE-KMS" -> ServerSideEncryption.AWS_KMS;
          case "DSSE-KMS" -> ServerSideEncryption.AWS_KMS_DSSE;
          default ->
              throw S3Settings.invalid(
                  ALGORITHM,
                  "must be AES256, SSE-KMS or DSSE-KMS, since Tarn holds no keys of its own");
        };
    if (key != null && !name.endsWith("KMS")) {
      throw S3Settings.invalid("encryption.key", "needs the algorithm SSE-KMS or DSSE-KMS");
    }
    return new Encryption(algorithm, key);
  }
}
