package dev.tarn.parser.statement;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** ALTER TABLE PARTITION RENAME TO PARTITION. */
public record RenamePartition(
    List<String> name, Map<String, @Nullable String> from, Map<String, @Nullable String> to)
    implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
