package dev.tarn.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.api.Condition;
import dev.tarn.testing.s3.BucketFixture;
import dev.tarn.testing.s3.FaultyProxy.Fate;
import dev.tarn.testing.s3.FaultyProxy.Request;
import dev.tarn.testing.s3.NeedsS3;
import dev.tarn.testing.s3.TestBucket;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hadoop's settings take effect or are refused, and secrets stay secret. */
@NeedsS3
class S3SettingsTest extends BucketFixture {
  @Test
  void aBucketsOwnSettingsComeFirstUnderEitherPrefix() throws SQLException {
    bucket.put("a.csv", "1\n");
    run(
        "SET fs.s3a.secret.key = wrong",
        "SET fs.s3a.bucket.other.secret.key = " + TestBucket.KEY,
        "SET fs.s3a.connection.maximum = 5");
    assertThat(refusal(Condition.STORAGE_FAILURE, "SELECT * FROM csv.`~/a.csv`"))
        .contains("secret key does not fit");
    run("SET `spark.hadoop.fs.s3a.bucket." + TestBucket.NAME + ".secret.key` = " + TestBucket.KEY);
    assertThat(rows("SELECT * FROM csv.`~/*.csv`")).containsExactly("1");
  }

  @Test
  void theRegionATokenAndAnonymityReachTheRequests() throws SQLException {
    run("SET fs.s3a.endpoint.region = eu-west-3", "SET fs.s3a.session.token = abc");
    assertThat(deniedRequests("SELECT * FROM csv.`~/a`"))
        .allMatch(
            head -> head.contains("/eu-west-3/s3/") && head.contains("x-amz-security-token: abc"));
    run(
        "SET fs.s3a.aws.credentials.provider = org.apache.hadoop.fs.s3a.AnonymousAWSCredentialsProvider");
    assertThat(deniedRequests("SELECT * FROM csv.`~/a`"))
        .noneMatch(head -> head.contains("authorization"));
  }

  @Test
  void encryptionIsAskedForWithEveryNewObject() throws SQLException {
    run(
        "SET `fs.s3a.server-side-encryption-algorithm` = AES256",
        "CREATE TABLE t USING iceberg LOCATION '~/t' AS SELECT 1 AS v");
    assertThat(proxy.requests())
        .filteredOn(
            request ->
                request.is("POST", "?uploads")
                    || (request.is("PUT", "") && !request.is("PUT", "partNumber")))
        .hasSizeGreaterThan(3)
        .allMatch(request -> request.head().contains("x-amz-server-side-encryption: AES256"));
    run(
        "SET fs.s3a.encryption.algorithm = SSE-KMS",
        "RESET `fs.s3a.server-side-encryption-algorithm`",
        "SET fs.s3a.encryption.key = alias/mine");
    assertThat(deniedRequests("INSERT INTO t VALUES (2)"))
        .anyMatch(
            head ->
                head.contains("encryption: aws:kms") && head.contains("kms-key-id: alias/mine"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "encryption.algorithm = SSE-C",
        "encryption.algorithm = CSE-KMS",
        "encryption.key = k",
        "encryption.context = a=b",
        "acl.default = Private",
        "assumed.role.arn = arn",
        "aws.credentials.provider = my.Provider",
        "path.style.access = perhaps",
        "endpoint = http://user:word@127.0.0.1"
      })
  void whatCannotTakeEffectIsRefusedByName(String setting) throws SQLException {
    run("SET fs.s3a." + setting, "CREATE TABLE here USING csv AS SELECT 1");
    assertThatThrownBy(() -> run("CREATE TABLE t USING csv LOCATION '~/t' AS SELECT 1"))
        .hasMessageContaining("fs.s3a." + setting.split(" ", 2)[0])
        .hasMessageNotContaining("word@");
    assertThat(proxy.requests()).isEmpty();
  }

  @Test
  void secretsAreNeverShown() throws SQLException {
    run("CREATE TABLE t USING parquet LOCATION '~/t' AS SELECT 1 AS v");
    for (String key : List.of("access.key", "secret.key", "session.token", "encryption.key")) {
      run("SET fs.s3a.bucket.other." + key + " = hush");
      refusal(Condition.NOT_SUPPORTED, "SELECT '${fs.s3a.bucket.other." + key + "}'");
    }
    for (String sql :
        List.of(
            "SET",
            "SET -v",
            "SET fs.s3a.bucket.other.secret.key",
            "DESCRIBE EXTENDED t",
            "EXPLAIN EXTENDED TABLE t",
            "SHOW CREATE TABLE t")) {
      assertThat(rows(sql)).isNotEmpty().noneMatch(row -> row.contains("hush"));
    }
    assertThat(refusal(Condition.INVALID_OPERATION, "SELECT * FROM csv.`s3a://id:hush@bucket/t`"))
        .doesNotContain("hush");
  }

  private List<String> deniedRequests(String sql) {
    proxy.reset();
    proxy.decide(
        request -> request.isWrite() || sql.startsWith("SELECT") ? Fate.DENIED : Fate.PASS);
    refusal(Condition.STORAGE_FAILURE, sql);
    assertThat(proxy.requests()).isNotEmpty();
    return proxy.requests().stream()
        .map(Request::head)
        .map(head -> head.toLowerCase(Locale.ROOT))
        .toList();
  }
}
