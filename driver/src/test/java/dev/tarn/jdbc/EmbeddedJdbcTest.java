package dev.tarn.jdbc;

import dev.tarn.testing.Deployment;
import dev.tarn.testing.jdbc.JdbcSuites;
import java.nio.file.Path;

/** The JDBC suite on an embedded connection. */
class EmbeddedJdbcTest extends JdbcSuites {
  @Override
  protected Deployment deployment(Path warehouse) {
    return Deployment.embedded(warehouse);
  }
}
