package dev.tarn.parser.statement;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** ALTER TABLE ADD PARTITION. */
public record AddPartitions(List<String> name, boolean ifNotExists, List<NewPartition> partitions)
    implements Statement {
  /** A partition, and its folder if the statement names one. */
  public record NewPartition(Map<String, @Nullable String> values, @Nullable String location) {}

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
