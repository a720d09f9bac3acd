package dev.tarn;

import dev.tarn.testing.Deployment;
import dev.tarn.testing.script.ScriptSuite;
import java.nio.file.Path;
import java.util.List;

/** The SQL scripts on an embedded connection. */
class EmbeddedScriptTest extends ScriptSuite {
  @Override
  protected Deployment deploy(Path warehouse, List<Path> otherFolders) {
    return Deployment.embedded(warehouse);
  }
}
