package dev.tarn.parser.statement;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** SHOW TABLES or SHOW VIEWS. The database is empty if none is named. */
public record ShowTables(List<String> database, @Nullable String pattern, boolean viewsOnly)
    implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
