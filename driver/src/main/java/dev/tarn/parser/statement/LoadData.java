package dev.tarn.parser.statement;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** LOAD DATA. The partition is empty if none is named. */
public record LoadData(
    List<String> name,
    String path,
    boolean local,
    boolean overwrite,
    Map<String, @Nullable String> partition)
    implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
