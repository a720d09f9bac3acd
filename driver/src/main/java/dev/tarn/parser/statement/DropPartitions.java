package dev.tarn.parser.statement;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** ALTER TABLE DROP PARTITION. */
public record DropPartitions(
    List<String> name, boolean ifExists, List<Map<String, @Nullable String>> partitions)
    implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
