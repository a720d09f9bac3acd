package dev.tarn.parser.statement;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** ALTER TABLE SET SERDE or SET SERDEPROPERTIES. The partition is empty if none is named. */
public record SetSerde(
    List<String> name,
    Map<String, @Nullable String> partition,
    @Nullable String serde,
    Map<String, String> properties)
    implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
