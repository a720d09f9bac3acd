package dev.tarn.command.table;

import dev.tarn.api.Column;
import dev.tarn.catalog.PartitionTransform;
import dev.tarn.catalog.StorageDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.Change;
import dev.tarn.command.Command;
import dev.tarn.command.Names;
import dev.tarn.command.Queries;
import dev.tarn.parser.statement.CreateTable;
import dev.tarn.parser.statement.CreateTableLike;
import dev.tarn.parser.statement.StorageClause;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Makes an empty table with the columns, layout and format of another table or a view. */
public record CreateTableLikeCommand(
    CreateTableLike statement,
    Names names,
    Queries queries,
    Function<CreateTable, Command> createTable)
    implements Change {
  @Override
  public void apply() {
    List<Column> columns =
        queries.currentColumns(statement.source()).stream().map(Columns::toColumn).toList();
    TableDefinition source =
        names.isView(statement.source()) ? null : names.stored(statement.source());
    List<PartitionTransform> fields = source == null ? List.of() : source.partitioning();
    createTable
        .apply(
            new CreateTable(
                statement.name(),
                statement.mode(),
                false,
                columns,
                fields.stream()
                    .filter(PartitionTransform::isColumn)
                    .map(PartitionTransform::label)
                    .toList(),
                source == null ? null : source.bucketing(),
                source == null || statement.storage().namesFormat()
                    ? statement.storage()
                    : copy(source.requireStorage()),
                statement.properties(),
                null,
                fields.stream().allMatch(PartitionTransform::isColumn) ? List.of() : fields))
        .run();
  }

  private StorageClause copy(StorageDefinition source) {
    Map<String, String> options = new LinkedHashMap<>(source.options());
    // The schema names the source's stored columns, which the copy need not share.
    options.keySet().removeAll(Set.of(HiveAvroSchema.LITERAL, HiveAvroSchema.URL));
    StorageDefinition.HiveClasses hive = source.hive();
    return new StorageClause(
        source.provider(),
        options,
        statement.storage().location(),
        hive == null
            ? null
            : new StorageClause.Hive(null, hive.inputFormat(), hive.outputFormat(), hive.serde()));
  }
}
