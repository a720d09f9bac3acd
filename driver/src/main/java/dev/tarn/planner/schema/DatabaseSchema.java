package dev.tarn.planner.schema;

import dev.tarn.catalog.TableName;
import dev.tarn.storage.Warehouse;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.lookup.Lookup;

/** One database's tables and views. */
class DatabaseSchema extends AbstractSchema {
  private final Lookup<Table> tables;

  DatabaseSchema(Warehouse warehouse, String database, CatalogTable.Reader reader) {
    tables =
        new CatalogLookup<>(
            name ->
                warehouse
                    .table(new TableName(database, name))
                    .map(table -> new CatalogTable(table, reader)),
            () -> warehouse.tableNames(database));
  }

  @Override
  public Lookup<Table> tables() {
    return tables;
  }
}
