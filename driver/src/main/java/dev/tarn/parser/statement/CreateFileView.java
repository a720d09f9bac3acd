package dev.tarn.parser.statement;

import dev.tarn.api.StructType;
import dev.tarn.storage.commit.CreateMode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** CREATE TEMPORARY VIEW USING, which reads files directly. */
public record CreateFileView(
    List<String> name,
    ViewScope scope,
    CreateMode mode,
    @Nullable StructType schema,
    String provider,
    Map<String, String> options)
    implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
