package dev.tarn.parser.statement;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** SHOW DATABASES. The catalog is empty if none is named. */
public record ShowDatabases(List<String> catalog, @Nullable String pattern) implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
