package dev.tarn.calcite;

import dev.tarn.catalog.TableName;
import dev.tarn.spi.Execution;
import java.util.List;
import org.apache.calcite.DataContext;
import org.apache.calcite.DataContexts;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalcitePrepare;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.tools.RelRunner;
import org.jspecify.annotations.Nullable;

/** What Calcite's executor is told of a statement on one of Tarn's own connections. */
public record StatementContext(CalciteSchema root, Execution execution)
    implements CalcitePrepare.Context {
  @Override
  public CalciteSchema getRootSchema() {
    return root;
  }

  @Override
  public CalciteSchema getMutableRootSchema() {
    return root;
  }

  @Override
  public List<String> getDefaultSchemaPath() {
    return List.of(TableName.CATALOG);
  }

  @Override
  public JavaTypeFactory getTypeFactory() {
    return new JavaTypeFactoryImpl();
  }

  @Override
  public CalciteConnectionConfig config() {
    return CalciteConnectionConfig.DEFAULT;
  }

  @Override
  public CalcitePrepare.SparkHandler spark() {
    return CalcitePrepare.Dummy.getSparkHandler(false);
  }

  @Override
  public DataContext getDataContext() {
    return DataContexts.EMPTY;
  }

  @Override
  public @Nullable List<String> getObjectPath() {
    return null;
  }

  @Override
  public RelRunner getRelRunner() {
    throw new UnsupportedOperationException("Tarn's engines run its plans");
  }
}
