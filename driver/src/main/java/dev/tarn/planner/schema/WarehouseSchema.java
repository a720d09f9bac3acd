package dev.tarn.planner.schema;

import dev.tarn.catalog.DatabaseDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.storage.Warehouse;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.schema.lookup.Lookup;

/** A warehouse: a sub-schema for each database, and the tables of one of them as its own. */
public final class WarehouseSchema extends DatabaseSchema {
  private final Lookup<Schema> databases;
  private final CatalogTable.Reader reader;

  public WarehouseSchema(Warehouse warehouse, String ownDatabase, CatalogTable.Reader reader) {
    super(warehouse, ownDatabase, reader);
    this.reader = reader;
    databases =
        new CatalogLookup<>(
            name ->
                warehouse.database(name).map(found -> new DatabaseSchema(warehouse, name, reader)),
            () -> warehouse.databases().stream().map(DatabaseDefinition::name).toList());
  }

  @Override
  public Lookup<Schema> subSchemas() {
    return databases;
  }

  public CatalogTable.Reader reader() {
    return reader;
  }

  public Optional<TableDefinition> table(String database, String name) {
    return tablesOf(database)
        .map(tables -> (CatalogTable) tables.get(name))
        .map(CatalogTable::definition);
  }

  public Set<String> tableNames(String database) {
    return tablesOf(database).map(tables -> tables.getNames(LikePattern.any())).orElse(Set.of());
  }

  private Optional<Lookup<Table>> tablesOf(String database) {
    return Optional.ofNullable(databases.get(database)).map(Schema::tables);
  }
}
