package dev.tarn.planner.schema;

import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.TableName;
import dev.tarn.storage.Warehouse;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.lookup.Lookup;

/** One database's tables and views. */
class DatabaseSchema extends AbstractSchema {
  private final Warehouse warehouse;
  private final Supplier<String> database;
  private final Lookup<Table> tables;

  DatabaseSchema(Warehouse warehouse, Supplier<String> database, SchemaAccess access) {
    this.warehouse = warehouse;
    this.database = database;
    tables =
        new CatalogLookup<>(
            name ->
                warehouse
                    .table(new TableName(database.get(), name))
                    .map(table -> new CatalogTable(table, access)),
            () -> warehouse.tableNames(database.get()));
  }

  @Override
  public Lookup<Table> tables() {
    return tables;
  }

  /** Returns all of them from one read of the catalog. */
  final List<TableDefinition> allDefinitions() {
    return warehouse.tables(database.get());
  }
}
