package dev.tarn.interop.hive;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each client program runs against Spark's Thrift server and against Tarn, and prints the same. */
@Timeout(900)
class SameClientsTest {
  @TempDir static Path folder;
  @AutoClose static Server metastore;
  @AutoClose static Server spark;
  @AutoClose static Server tarn;
  private static int httpPort;

  @BeforeAll
  static void start() throws Exception {
    httpPort = Server.freePort();
    tarn = Server.tarn(folder, httpPort);
    metastore = Server.metastore(folder);
    spark = Server.spark(folder, metastore);
  }

  @ParameterizedTest
  @CsvSource({
    "protocol, DIVIDE_BY_ZERO",
    "libraries, n2498",
    "superset_chart, 2024-02-",
    "dbt_runs, snapshot ["
  })
  void python(String program, String expected) throws Exception {
    assertThat(run(program, tarn)).contains(expected).isEqualTo(run(program, spark));
  }

  @Test
  void beelineReplaysMetabaseOverBothTransports() throws Exception {
    String script = Server.SOURCES.resolve("sql/metabase.sql").toString();
    String expected = Server.beeline(folder, spark.url(), "-f", script);
    assertThat(Server.beeline(folder, tarn.url(), "-f", script))
        .contains("2024-03-05 06:07:08.9")
        .isEqualTo(expected);
    Server.beeline(folder, tarn.url() + "/;auth=noSasl", "-e", "DROP DATABASE metabase CASCADE");
    assertThat(
            Server.beeline(
                folder,
                "jdbc:hive2://127.0.0.1:" + httpPort + "/;transportMode=http;httpPath=cliservice",
                "-f",
                script))
        .isEqualTo(expected);
  }

  @Test
  void hivesNewestDriver() throws Exception {
    assertThat(HiveDriverSession.transcript(tarn))
        .contains("a int = 42")
        .endsWith("42P01")
        .isEqualTo(HiveDriverSession.transcript(spark));
  }

  private static String run(String program, Server server) throws Exception {
    return Server.output(
        folder,
        System.getenv("HIVE_PYTHON"),
        Server.SOURCES.resolve("python/" + program + ".py").toString(),
        String.valueOf(server.port()));
  }
}
