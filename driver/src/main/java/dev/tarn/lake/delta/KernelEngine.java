package dev.tarn.lake.delta;

import com.google.common.primitives.Booleans;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.ExpressionHandler;
import io.delta.kernel.engine.FileSystemClient;
import io.delta.kernel.engine.JsonHandler;
import io.delta.kernel.engine.ParquetHandler;
import io.delta.kernel.expressions.Expression;
import io.delta.kernel.expressions.ExpressionEvaluator;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.expressions.PredicateEvaluator;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.StructType;
import java.util.Arrays;
import java.util.Collections;

/**
 * What Kernel needs to replay a log. Tarn filters files itself, and writes them under its own
 * journal.
 */
record KernelEngine(KernelFiles files, ActionFiles actions) implements Engine, ExpressionHandler {
  static UnsupportedOperationException notOffered() {
    return new UnsupportedOperationException("Delta Kernel only replays logs here");
  }

  @Override
  public ExpressionHandler getExpressionHandler() {
    return this;
  }

  @Override
  public JsonHandler getJsonHandler() {
    return actions;
  }

  @Override
  public FileSystemClient getFileSystemClient() {
    return files;
  }

  @Override
  public ParquetHandler getParquetHandler() {
    return actions;
  }

  @Override
  public ExpressionEvaluator getEvaluator(StructType schema, Expression constant, DataType type) {
    return new ExpressionEvaluator() {
      @Override
      public ColumnVector eval(ColumnarBatch rows) {
        return new ValueVector(
            type, Collections.nCopies(rows.getSize(), ((Literal) constant).getValue()));
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public PredicateEvaluator getPredicateEvaluator(StructType schema, Predicate predicate) {
    throw notOffered();
  }

  @Override
  public ColumnVector createSelectionVector(boolean[] selected, int from, int to) {
    return new ValueVector(
        BooleanType.BOOLEAN, Booleans.asList(Arrays.copyOfRange(selected, from, to)));
  }
}
