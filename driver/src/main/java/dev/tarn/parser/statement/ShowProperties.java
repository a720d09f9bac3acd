package dev.tarn.parser.statement;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** SHOW TBLPROPERTIES. */
public record ShowProperties(List<String> name, @Nullable String key) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
