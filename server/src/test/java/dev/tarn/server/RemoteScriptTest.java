package dev.tarn.server;

import dev.tarn.testing.Deployment;
import dev.tarn.testing.script.ScriptSuite;
import java.nio.file.Path;
import java.util.List;

/** The SQL scripts through a server. */
class RemoteScriptTest extends ScriptSuite {
  @Override
  protected Deployment deploy(Path warehouse, List<Path> otherFolders) {
    return new TestServer(warehouse, otherFolders);
  }
}
