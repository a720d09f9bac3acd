package dev.tarn.parser.statement;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** DESCRIBE EXTENDED AS JSON. The partition is empty if none is named. */
public record DescribeTableAsJson(List<String> name, Map<String, @Nullable String> partition)
    implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
