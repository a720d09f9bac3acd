package dev.tarn.parser.statement;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** CREATE DATABASE. Its comment is the property {@code comment}. */
public record CreateDatabase(
    List<String> name,
    boolean ifNotExists,
    @Nullable String location,
    Map<String, String> properties)
    implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
