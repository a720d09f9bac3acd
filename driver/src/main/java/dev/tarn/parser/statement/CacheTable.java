package dev.tarn.parser.statement;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** CACHE TABLE, which makes a temporary view if it has a query. */
public record CacheTable(List<String> name, boolean lazy, @Nullable String queryText)
    implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
