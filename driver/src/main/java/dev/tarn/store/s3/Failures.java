package dev.tarn.store.s3;

import com.google.common.base.Throwables;
import dev.tarn.api.Quoting;
import dev.tarn.setting.S3Settings;
import dev.tarn.store.StoreException;
import dev.tarn.store.StoreException.Denial;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.Optional;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Words the SDK's failures for users. */
final class Failures {
  static final int FORBIDDEN = 403;
  static final int PRECONDITION_FAILED = 412;

  private static final int NOT_FOUND = 404;

  private Failures() {}

  static IOException explain(SdkException failure, String bucket, String server) {
    if (!(failure instanceof S3Exception answer) || answer.awsErrorDetails() == null) {
      return new StoreException(
          String.valueOf(failure.getMessage()).contains("Unable to load credentials")
              ? "no credentials were found. Set "
                  + S3Settings.PREFIX
                  + "access.key and secret.key, or give the AWS SDK some, such as with AWS_PROFILE"
              : "the connection to "
                  + server
                  + " failed ("
                  + Throwables.getRootCause(failure)
                  + ")",
          failure);
    }
    String code =
        Objects.requireNonNullElse(
            answer.awsErrorDetails().errorCode(), "status " + answer.statusCode());
    if (answer.statusCode() == NOT_FOUND && !code.equals("NoSuchBucket")) {
      return (IOException) new NoSuchFileException(code).initCause(failure);
    }
    String reason =
        switch (code) {
          case "NoSuchBucket" ->
              "the bucket " + Quoting.name(bucket) + " does not exist at " + server;
          case "PermanentRedirect",
              "AuthorizationHeaderMalformed",
              "IllegalLocationConstraintException",
              "status 301" ->
              "the bucket is in "
                  + answer
                      .awsErrorDetails()
                      .sdkHttpResponse()
                      .firstMatchingHeader("x-amz-bucket-region")
                      .map(region -> "the region " + region)
                      .orElse("another region")
                  + ", which "
                  + S3Settings.PREFIX
                  + "endpoint.region must name";
          case "InvalidAccessKeyId" ->
              "access is denied, since the server does not know the access key";
          case "SignatureDoesNotMatch" ->
              "access is denied, since the secret key does not fit the access key";
          case "ExpiredToken", "InvalidToken" ->
              "access is denied, since the session token is expired or wrong";
          default ->
              answer.statusCode() == FORBIDDEN
                  ? "access is denied (" + code + ")"
                  : answer.statusCode() == PRECONDITION_FAILED
                      ? "the object has been replaced"
                      : server
                          + " answers "
                          + code
                          + Optional.ofNullable(answer.awsErrorDetails().errorMessage())
                              .map(text -> ": " + text)
                              .orElse("");
        };
    return new StoreException(
        reason,
        answer.statusCode() != FORBIDDEN
            ? Denial.NONE
            : Objects.equals(answer.numAttempts(), 1) ? Denial.AT_ONCE : Denial.AFTER_RETRY,
        failure);
  }

  static boolean has(IOException failure, int status) {
    return failure.getCause() instanceof S3Exception answer && answer.statusCode() == status;
  }

  /**
   * The SDK does not repeat a request whose XML was cut short, nor the loser of two conditional
   * puts at one moment.
   */
  static boolean isWorthRepeating(Throwable failure) {
    return failure instanceof S3Exception answer
        ? answer.awsErrorDetails() != null
            && "ConditionalRequestConflict".equals(answer.awsErrorDetails().errorCode())
        : String.valueOf(failure.getMessage()).startsWith("Could not parse XML");
  }

  /** Returns whether the server has answered, and would answer the same again. */
  static boolean isAnswer(IOException failure) {
    return failure.getCause() instanceof S3Exception answer
        && answer.statusCode() < 500
        && !answer.isThrottlingException();
  }
}
