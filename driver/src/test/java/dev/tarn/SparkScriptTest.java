package dev.tarn;

import dev.tarn.testing.Deployment;
import dev.tarn.testing.script.ScriptSuite;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The SQL scripts with Spark as the engine. {@code .ci/with-spark} gives it a cluster. */
@EnabledIfEnvironmentVariable(named = "TARN_SPARK_URL", matches = ".+")
class SparkScriptTest extends ScriptSuite {
  @Override
  protected Deployment deploy(Path warehouse, List<Path> otherFolders) {
    return () -> "jdbc:tarn:" + warehouse + "?tarn.engine=spark";
  }

  @Override
  protected List<String> gapLists() {
    return List.of("known-gaps.txt", "spark-engine-gaps.txt");
  }
}
