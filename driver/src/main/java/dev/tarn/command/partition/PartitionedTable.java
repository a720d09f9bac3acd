package dev.tarn.command.partition;

import dev.tarn.api.Condition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.CommandContext;
import dev.tarn.storage.PartitionSelector;
import dev.tarn.storage.Partitions;
import dev.tarn.table.PartitionGuard;
import dev.tarn.table.PartitionSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table whose partitions a statement may work on. */
record PartitionedTable(TableDefinition definition, CommandContext context) {
  static PartitionedTable find(CommandContext context, List<String> name, String action) {
    return find(context, name, action, Condition.NOT_A_PARTITIONED_TABLE);
  }

  static PartitionedTable find(
      CommandContext context, List<String> name, String action, Condition ifUnpartitioned) {
    TableDefinition table = context.names().table(name, action);
    if (!table.isPartitioned()) {
      throw ifUnpartitioned.error(
          action + " needs a partitioned table, and " + table.name().quoted() + " is not one.");
    }
    PartitionGuard.check(table, context.settings(), action);
    return new PartitionedTable(table, context);
  }

  PartitionSpec spec(Map<String, @Nullable String> clause) {
    return PartitionSpec.of(definition, clause, context.settings());
  }

  /** Returns the selector of a clause that must name one partition. */
  PartitionSelector one(Map<String, @Nullable String> clause) {
    PartitionSpec spec = spec(clause);
    spec.fullKey();
    return spec.selector();
  }

  /** A relative location starts in the table's folder. */
  Path location(String text) {
    return context.paths().resolve(text, definition.location());
  }

  Partitions partitions() {
    return context.warehouse().partitions();
  }
}
