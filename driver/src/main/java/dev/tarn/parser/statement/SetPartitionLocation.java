package dev.tarn.parser.statement;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** ALTER TABLE PARTITION SET LOCATION. */
public record SetPartitionLocation(
    List<String> name, Map<String, @Nullable String> partition, String location)
    implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
