package dev.tarn.parser.statement;

import java.util.List;

/** DESCRIBE TABLE with a column. */
public record DescribeColumn(List<String> name, List<String> column, boolean extended)
    implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
