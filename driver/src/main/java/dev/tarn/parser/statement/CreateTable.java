package dev.tarn.parser.statement;

import dev.tarn.api.Column;
import dev.tarn.catalog.Bucketing;
import dev.tarn.catalog.PartitionTransform;
import dev.tarn.parser.ast.Query;
import dev.tarn.storage.commit.CreateMode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * CREATE TABLE or REPLACE TABLE. Its comment is the property {@code comment}, and partition columns
 * that were declared with types are among the columns.
 *
 * @param partitioning the whole columns among the fields of PARTITIONED BY
 * @param transforms all those fields, if any is not a whole column
 */
public record CreateTable(
    List<String> name,
    CreateMode mode,
    boolean external,
    List<Column> columns,
    List<String> partitioning,
    @Nullable Bucketing bucketing,
    StorageClause storage,
    Map<String, String> properties,
    @Nullable Query query,
    List<PartitionTransform> transforms)
    implements Statement {
  public CreateTable(
      List<String> name,
      CreateMode mode,
      boolean external,
      List<Column> columns,
      List<String> partitioning,
      @Nullable Bucketing bucketing,
      StorageClause storage,
      Map<String, String> properties,
      @Nullable Query query) {
    this(
        name,
        mode,
        external,
        columns,
        partitioning,
        bucketing,
        storage,
        properties,
        query,
        List.of());
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
