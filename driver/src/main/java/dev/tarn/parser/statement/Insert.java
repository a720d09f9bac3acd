package dev.tarn.parser.statement;

import dev.tarn.parser.ast.Query;
import java.util.List;

/** INSERT, with several branches if it starts with FROM. */
public record Insert(List<Branch> branches) implements Statement {
  /** One query and where its rows go. */
  public record Branch(Destination target, Query query) {}

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
