package dev.tarn.parser.statement;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** ANALYZE TABLE. Of its PARTITION clause, the open columns are those without a value. */
public record AnalyzeTable(
    List<String> name,
    Map<String, @Nullable String> partition,
    List<String> openColumns,
    boolean countRows,
    List<String> columns,
    boolean allColumns)
    implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
