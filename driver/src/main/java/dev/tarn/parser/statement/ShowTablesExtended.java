package dev.tarn.parser.statement;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** SHOW TABLE EXTENDED. The database and the partition are empty if they are not named. */
public record ShowTablesExtended(
    List<String> database, String pattern, Map<String, @Nullable String> partition)
    implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
