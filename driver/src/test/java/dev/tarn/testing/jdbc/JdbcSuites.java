package dev.tarn.testing.jdbc;

import dev.tarn.testing.Deployment;
import java.nio.file.Path;
import org.junit.jupiter.api.Nested;

/** The whole JDBC suite, which each way of reaching a warehouse must pass. */
public abstract class JdbcSuites {
  protected abstract Deployment deployment(Path warehouse);

  @Nested
  class Connections extends ConnectionSuite {
    @Override
    protected Deployment deploy(Path folder) {
      return deployment(folder);
    }
  }

  @Nested
  class Statements extends StatementSuite {
    @Override
    protected Deployment deploy(Path folder) {
      return deployment(folder);
    }
  }

  @Nested
  class Values extends ValueSuite {
    @Override
    protected Deployment deploy(Path folder) {
      return deployment(folder);
    }
  }

  @Nested
  class Metadata extends MetadataSuite {
    @Override
    protected Deployment deploy(Path folder) {
      return deployment(folder);
    }
  }

  @Nested
  class Transactions extends TransactionSuite {
    @Override
    protected Deployment deploy(Path folder) {
      return deployment(folder);
    }
  }

  @Nested
  class RowChanges extends RowChangeSuite {
    @Override
    protected Deployment deploy(Path folder) {
      return deployment(folder);
    }
  }
}
