package dev.tarn.parser.statement;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** DESCRIBE TABLE. The partition is empty if none is named. */
public record DescribeTable(
    List<String> name, boolean extended, Map<String, @Nullable String> partition)
    implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
