package dev.tarn.server;

import dev.tarn.testing.Deployment;
import dev.tarn.testing.jdbc.JdbcSuites;
import java.nio.file.Path;
import java.util.List;

/** The JDBC suite through a server. */
class RemoteJdbcTest extends JdbcSuites {
  @Override
  protected Deployment deployment(Path warehouse) {
    return new TestServer(warehouse, List.of());
  }
}
