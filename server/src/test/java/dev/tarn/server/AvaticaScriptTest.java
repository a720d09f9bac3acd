package dev.tarn.server;

import dev.tarn.testing.Deployment;
import dev.tarn.testing.script.ScriptSuite;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The scripts of the catalog's main promises, through Avatica's own client. */
class AvaticaScriptTest {
  @ParameterizedTest(name = "{0} in {1}")
  @CsvSource({
    "managed_external, protobuf",
    "managed_external, json",
    "add_columns_rules, json",
    "add_columns_providers, protobuf"
  })
  void passes(String script, String serialization, @TempDir Path folder) throws Exception {
    ScriptSuite.run(
        "conformance/catalog/" + script + ".slt",
        folder,
        List.of("avatica-gaps.txt"),
        (warehouse, otherFolders) -> {
          TestServer server = new TestServer(warehouse, otherFolders);
          return new Deployment() {
            @Override
            public String url() {
              return server.avaticaUrl(serialization);
            }

            @Override
            public void close() {
              server.close();
            }
          };
        });
  }
}
