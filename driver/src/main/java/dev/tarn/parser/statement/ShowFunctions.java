package dev.tarn.parser.statement;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** SHOW FUNCTIONS, where only SHOW USER FUNCTIONS leaves out those that are built in. */
public record ShowFunctions(List<String> database, boolean builtIn, @Nullable String pattern)
    implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
