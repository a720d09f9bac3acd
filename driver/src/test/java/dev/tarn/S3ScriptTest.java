package dev.tarn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.testing.Deployment;
import dev.tarn.testing.Queries;
import dev.tarn.testing.Repository;
import dev.tarn.testing.s3.NeedsS3;
import dev.tarn.testing.s3.TestBucket;
import dev.tarn.testing.script.ScriptSuite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The scripts about tables and files, with every folder in a bucket. */
@NeedsS3
class S3ScriptTest {
  private static final Pattern FIXTURE =
      Pattern.compile("\\$\\{fixtures}/([\\w.-]+(?:/\\w[\\w.-]*(?=[/'`\\s]))?)");
  private static final Pattern NEW_DATABASE =
      Pattern.compile(
          "(?is)(CREATE (?:DATABASE|SCHEMA|NAMESPACE) (?:IF NOT EXISTS )?(?:spark_catalog\\.)?`?(\\w+)`?)(?!.*LOCATION)(\\s.*|$)");

  static List<String> scripts() throws IOException {
    return ScriptSuite.scripts().stream()
        .filter(script -> script.matches("(conformance|recorded)/(catalog|changes|lake)/.*"))
        .toList();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("scripts")
  void passesExceptWhereItNeedsADisk(String script, @TempDir Path folder) throws Exception {
    TestBucket bucket = new TestBucket();
    Matcher used =
        FIXTURE.matcher(
            Files.readString(Repository.TEST_RESOURCES.resolve(script))
                .replaceAll("(?m)^file copy .*", ""));
    for (String fixture : used.results().map(match -> match.group(1)).distinct().toList()) {
      if (Files.exists(Repository.FIXTURES.resolve(fixture))) {
        bucket.putAll("fixtures/" + fixture, Repository.FIXTURES.resolve(fixture));
      }
    }
    TimeZone zone = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
    try {
      ScriptSuite.run(
          script,
          folder,
          List.of("known-gaps.txt", "s3-gaps.txt"),
          (warehouse, others) ->
              new InBucket(
                  bucket,
                  TestBucket.url(warehouse, TestBucket.settings(TestBucket.ENDPOINT, folder))));
    } finally {
      TimeZone.setDefault(zone);
    }
    assertThat(bucket.openUploads()).isEmpty();
  }

  private record InBucket(TestBucket bucket, String url) implements Deployment {
    InBucket {
      try (Connection connection = DriverManager.getConnection(url)) {
        Queries.execute(
            connection, "ALTER DATABASE default SET LOCATION '" + bucket.uri() + "/warehouse'");
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public String adapt(String sql) {
      Matcher create = NEW_DATABASE.matcher(sql);
      return create.matches()
          ? "%s LOCATION '%s/warehouse/%s.db'%s"
              .formatted(
                  create.group(1),
                  bucket.uri(),
                  create.group(2).toLowerCase(Locale.ROOT),
                  create.group(3))
          : sql;
    }
  }
}
