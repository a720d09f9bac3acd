package dev.tarn.parser.statement;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** ALTER DATABASE or COMMENT ON DATABASE: a new location, or properties to set and to remove. */
public record AlterDatabase(
    List<String> name, @Nullable String location, Map<String, String> set, List<String> unset)
    implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
