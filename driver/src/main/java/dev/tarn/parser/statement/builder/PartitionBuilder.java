package dev.tarn.parser.statement.builder;

import dev.tarn.parser.Syntax;
import dev.tarn.parser.statement.AddPartitions;
import dev.tarn.parser.statement.DropPartitions;
import dev.tarn.parser.statement.RenamePartition;
import dev.tarn.parser.statement.RepairTable;
import dev.tarn.parser.statement.ShowPartitions;
import dev.tarn.parser.statement.Statement;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AddTablePartitionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DropTablePartitionsContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RecoverPartitionsContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RenameTablePartitionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RepairTableContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ShowPartitionsContext;

/** Builds the statements on partitions. */
final class PartitionBuilder extends StatementBuilder {
  PartitionBuilder(Syntax syntax) {
    super(syntax);
  }

  @Override
  public Statement visitAddTablePartition(AddTablePartitionContext node) {
    if (node.VIEW() != null) {
      throw Refusals.invalidClause(node, "ALTER VIEW ADD PARTITION");
    }
    return new AddPartitions(
        syntax.name(node.identifierReference()),
        node.EXISTS() != null,
        node.partitionSpecLocation().stream()
            .map(
                added ->
                    new AddPartitions.NewPartition(
                        clauses.partition(added.partitionSpec()),
                        added.locationSpec() == null
                            ? null
                            : syntax.string(added.locationSpec().stringLit())))
            .toList());
  }

  @Override
  public Statement visitDropTablePartitions(DropTablePartitionsContext node) {
    if (node.VIEW() != null) {
      throw Refusals.invalidClause(node, "ALTER VIEW DROP PARTITION");
    }
    return new DropPartitions(
        syntax.name(node.identifierReference()),
        node.EXISTS() != null,
        node.partitionSpec().stream().map(clauses::partition).toList());
  }

  @Override
  public Statement visitRenameTablePartition(RenameTablePartitionContext node) {
    return new RenamePartition(
        syntax.name(node.identifierReference()),
        clauses.partition(node.from),
        clauses.partition(node.to));
  }

  @Override
  public Statement visitShowPartitions(ShowPartitionsContext node) {
    if (node.JSON() != null) {
      throw Syntax.unsupported(node, "SHOW PARTITIONS AS JSON");
    }
    return new ShowPartitions(
        syntax.name(node.identifierReference()), clauses.partition(node.partitionSpec()));
  }

  @Override
  public Statement visitRepairTable(RepairTableContext node) {
    return new RepairTable(
        syntax.name(node.identifierReference()),
        node.DROP() == null,
        node.DROP() != null || node.SYNC() != null);
  }

  @Override
  public Statement visitRecoverPartitions(RecoverPartitionsContext node) {
    return new RepairTable(syntax.name(node.identifierReference()), true, false);
  }
}
