package dev.tarn.parser.statement;

import dev.tarn.storage.commit.CreateMode;
import java.util.List;
import java.util.Map;

/** CREATE TABLE LIKE. */
public record CreateTableLike(
    List<String> name,
    CreateMode mode,
    List<String> source,
    StorageClause storage,
    Map<String, String> properties)
    implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
